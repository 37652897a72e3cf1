import { expect, test } from "vitest";
import { convertBody } from "../support/convert.ts";

test.each([
  ["application/csv", "stop,first\nSouth quay,06:55\n"],
  ["application/vnd.ms-excel", "stop;first\r\nSouth quay;06:55\r\n"],
  ["application/octet-stream", "# Fares\n\n*From* May\n"],
  ["application/x-subrip", "1\n00:00:01,000 --> 00:00:02,000\nAhoy\n"],
  ["application/xml", "<feedback><rss>no feed</rss></feedback>"],
  ["application/rdf+xml", "<rdf:RDF><channel/></rdf:RDF>"],
])("text under %s comes back as it is", async (type, content) => {
  expect((await convertBody(content, type)).text).toBe(content);
});

test("a page under a wrong type keeps its reservation", async () => {
  const page = '<html><meta name="tdm-reservation" content="1"><p>Fares';
  expect(await convertBody(page, "application/vnd.ms-excel")).toMatchObject({
    text: "",
    reservation: true,
  });
});

test.each([
  ["application/octet-stream", new Uint8Array([0x1f, 0x8b, 8, 0, 0, 0])],
  ["image/png", "Text under the type of a picture"],
])("%s that is no document is refused", async (type, content) => {
  expect((await convertBody(content, type)).error.code).toBe("unsupported_content_type");
});
