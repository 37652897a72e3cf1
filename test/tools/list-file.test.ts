import { expect, test } from "vitest";
import { readList } from "../../cli/blocklist/list-file.ts";

const read = (file) => readList(Buffer.from(file)).map(({ domain, reason }) => [domain, reason]);
const PLAIN = [
  ["a.example", null],
  ["xn--caf-dma.example", null],
];
const WITH_REASONS = [
  ["a.example", 'said "no", twice; café'],
  ["b.example", null],
];

test.each([
  ["a BOM and CRLF", "\ufeffA.example\r\ncafé.example\r\n", PLAIN],
  [
    "CR, blank lines and comments",
    "# it's a list, sorted\ra.example # asked, twice\r\r  // old\r *.café.example. ",
    PLAIN,
  ],
  ["UTF-16", Buffer.from("\ufeffa.example\ncafé.example", "utf16le"), PLAIN],
  ["a title above the header", "Block requests 2026\n\nDomain\na.example\ncafé.example", PLAIN],
  ["a header and URLs", "Domain\nhttps://a.example/\ncafé.example", PLAIN],
  ["commas", 'domain,reason\na.example,"said ""no"", twice; café"\nb.example,\n,', WITH_REASONS],
  [
    "semicolons from Excel",
    'sep=;\nReden;Domein\n"said ""no"", twice; café";a.example\n;b.example',
    WITH_REASONS,
  ],
  [
    "Windows-1252 from Excel",
    Buffer.from('a.example;"said ""no"", twice; café"\r\nb.example;\r\n', "latin1"),
    WITH_REASONS,
  ],
  [
    "a reason of two lines",
    'a.example,"asked, see\nthe mail from a.example"',
    [["a.example", "asked, see\nthe mail from a.example"]],
  ],
  ["tabs without a header", 'a.example\tsaid "no", twice; café\nb.example', WITH_REASONS],
])("a list with %s is read", (_name, file, entries) => expect(read(file)).toEqual(entries));

test.each([
  ["a.example\n\nco.uk", /line 3.*public suffix/],
  ["a.example/news", /line 1.*path/],
  ["team@a.example", /e-mail/],
  ["a.example b.example", /one domain at a time/],
  ["a.example, b.example", /second domain or a reason/],
  ["ticket,domain\n#4711,a.example\n4712,b.example", /line 2.*comment or a row/],
  ["a.example,asked,twice", /more columns/],
  ['a.example,"asked\nb.example', /quotes/],
  ['z.example\na.com,"owner asked\nb.org,spam\nc.net,5 inch"', /line 2: .*"b\.org"/],
  ['a.com,"owner asked\nb.org,a 5" disk\nc.net', /quotes.*line 2/],
  ['reason;domain\n"asked;a.com\n5 inch";c.net', /line 2: .*"a\.com"/],
  ['a.example,"one\ntwo"\nco.uk,"three\nfour"', /line 3.*public suffix/],
  ["# nothing", /no domain/],
])("%s is refused with its cause", (file, message) => expect(() => read(file)).toThrow(message));
