import { expect, test } from "vitest";
import { HANDED_FILE_MAX_BYTES } from "../../src/files/protocol.ts";
import { Bot } from "../support/bot.ts";
import { bytesOf, deflated, line, pdfFile, stream, xmpOf } from "../support/pdf.ts";
import { WORDS, text } from "../support/web.ts";

const replyOf = (file, type, headers = {}, status = 200) =>
  text(bytesOf(file), status, { "content-type": type, ...headers });
const fetched = (...reply) => new Bot().fetchReply(replyOf(...reply), { files: true });
const codeOf = async (...reply) => (await fetched(...reply)).error?.code ?? "served";

/** A number in so many bytes, the highest first. */
const bigEndian = (number, bytes) =>
  Array.from({ length: bytes }, (_, at) =>
    String.fromCharCode((number >> (8 * (bytes - at - 1))) & 0xff),
  );
const png = (type, data) =>
  `\x89PNG\r\n\x1a\n${bigEndian(data.length, 4).join("")}${type}${data}CRC!\0\0\0\0IENDCRC!`;
const jpeg = (...segments) =>
  `\xff\xd8${segments.map((data) => `\xff\xe1${bigEndian(data.length + 2, 2).join("")}${data}`).join("")}\xff\xda\0\0`;
const moreXmp = (part) => `http://ns.adobe.com/xmp/extension/\0${"0".repeat(40)}${part}`;
const packed = (latin1) => deflated(bytesOf(latin1));

/** Each takes the XMP that the picture holds. */
const PICTURES = [
  ["a PNG", "image/png", (xmp) => png("iTXt", `XML:com.adobe.xmp\0\0\0\0\0${xmp}`)],
  [
    "a PNG that packs it",
    "image/png",
    (xmp) => png("iTXt", `XML:com.adobe.xmp\0\x01\0\0\0${packed(xmp)}`),
  ],
  [
    "a PNG that has it in hex",
    "image/png",
    (xmp) =>
      png(
        "zTXt",
        `Raw profile type xmp\0\0${packed(`\nxmp\n ${xmp.length}\n${bytesOf(xmp).toHex()}\n`)}`,
      ),
  ],
  ["a JPEG", "image/jpeg", (xmp) => jpeg("Exif\0\0", `http://ns.adobe.com/xap/1.0/\0${xmp}`)],
  [
    "a JPEG that has it in parts",
    "image/jpeg",
    (xmp) => jpeg(moreXmp(xmp.slice(0, 130)), moreXmp(xmp.slice(130))),
  ],
  ["a GIF", "image/gif", (xmp) => `GIF89a!\xff\x0bXMP DataXMP${xmp}\x01\xff\xfe;`],
  [
    "a WebP",
    "image/webp",
    (xmp) =>
      `RIFF\0\0\0\0WEBPVP8X\x01\0\0\0a\0XMP ${bigEndian(xmp.length, 4).toReversed().join("")}${xmp}`,
  ],
];
const stating = (value) => `<rdf:Description tdm:reservation="${value}"/>`;
const PNG = png("IDAT", "dots");
const SCAN = pdfFile("0 0 100 100 re f");

test.each(PICTURES)("%s is handed over, unless its XMP reserves it", async (_name, type, make) => {
  const open = make(xmpOf(stating(0)));
  expect(await fetched(open, type, { "tdm-reservation": "1" })).toMatchObject({
    content: "",
    file: { media_type: type, data: btoa(open) },
  });
  expect(await codeOf(make(xmpOf(stating(1))), type)).toBe("tdm_reserved");
});

test.each(["image/jpeg", "image/jpg", "application/octet-stream", "text/html"])(
  "a picture under %s has the type of its bytes",
  async (type) => {
    expect((await fetched(PNG, type)).file.media_type).toBe("image/png");
  },
);

test("a PDF is handed over only if it has no text", async () => {
  expect(await fetched(SCAN, "application/pdf")).toMatchObject({
    content: "",
    file: { media_type: "application/pdf", data: btoa(SCAN) },
    metadata: { page_count: 1 },
  });
  const read = await fetched(pdfFile(line(WORDS)), "application/pdf");
  expect([read.content, read.file]).toEqual([WORDS, undefined]);
});

test.each([
  ["unsupported_content_type", PNG, "image/png"],
  ["unreadable", SCAN, "application/pdf"],
])("without the option, the refusal %s names it", async (code, file, type) => {
  expect((await new Bot().fetchReply(replyOf(file, type))).error).toMatchObject({
    code,
    message: expect.stringContaining("files: true"),
  });
});

test.each([
  ["tdm_reserved", { "tdm-reservation": "1" }],
  ["content_signal", { "content-signal": "ai-input=no" }],
  ["content_signal", { "x-robots-tag": "noai" }],
  ["content_signal", { "x-robots-tag": "noindex, NoImageAI" }],
  ["served", { "x-robots-tag": "otherbot: noimageai" }],
])("%s is the verdict on a picture with %j", async (code, headers) => {
  expect(await codeOf(PNG, "image/png", headers)).toBe(code);
});

test("noimageai closes no text", async () => {
  expect(await codeOf(WORDS, "text/plain", { "x-robots-tag": "noimageai" })).toBe("served");
});

const TOO_MUCH = "A".repeat(HANDED_FILE_MAX_BYTES);

test.each([
  [
    "tdm_reserved",
    "a scan that reserves itself",
    pdfFile("", { xmp: stating(1) }),
    "application/pdf",
  ],
  [
    "unreadable",
    "a scan that is too large",
    pdfFile("", { more: [stream("", TOO_MUCH)] }),
    "application/pdf",
  ],
  ["too_large", "a picture that is too large", png("IDAT", TOO_MUCH), "image/png"],
  [
    "unreadable",
    "a picture with broken XMP",
    png("iTXt", "XML:com.adobe.xmp\0\x01\0\0\0broken"),
    "image/png",
  ],
  ["unsupported_content_type", "another kind of picture", "BM\0\0", "image/bmp"],
  ["unsupported_content_type", "a picture that is none", "<p>Not found", "image/png"],
])("%s refuses %s", async (code, _name, file, type) => {
  expect(await codeOf(file, type)).toBe(code);
});

test("the picture of an error page is not handed over", async () => {
  const result = await fetched(PNG, "image/png", {}, 404);
  expect([result.status, result.file]).toEqual([404, undefined]);
});

test("a batch does not take the option", async () => {
  const bot = new Bot();
  expect((await bot.batch([bot.web.site()], { files: true })).error.code).toBe("invalid_request");
});
