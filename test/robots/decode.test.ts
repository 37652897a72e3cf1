import { expect, test } from "vitest";
import { checkRobots, decodeRobots, parseRobots } from "../../src/robots/index.ts";

/** Each character stands for one byte. */
const bytesOf = (text) => Uint8Array.from(text, (letter) => letter.charCodeAt(0));

test.each([
  ["UTF-8", "/caf\xc3\xa9", "/café"],
  ["Windows-1252", "/caf\xe9\r\n/\x80", "/café\r\n/€"],
  ["a stray byte spoils no other line", "# \xa9\r/caf\xc3\xa9\n/th\xe9", "# ©\r/café\n/thé"],
  ["a cut sequence does not swallow a line break", "\xe2\n/caf\xc3\xa9", "â\n/café"],
  ["a replacement character is valid UTF-8", "/\xef\xbf\xbd\xc3\xa9", "/\ufffdé"],
  ["a UTF-8 mark before Windows-1252", "\xef\xbb\xbf/caf\xe9", "/café"],
  ["UTF-16LE", "\xff\xfe/\x00\xe9\x00", "/é"],
  ["UTF-16BE", "\xfe\xff\x00/\x00\xe9", "/é"],
])("%s", (_name, saved, text) => expect(decodeRobots(bytesOf(saved))).toBe(text));

test.each(["\xef", "\xef\xbb"])("a cut byte order mark %j hides no group", (mark) => {
  const robots = parseRobots(decodeRobots(bytesOf(`${mark}User-agent: *\nDisallow: /`)));
  expect(checkRobots(robots, "A", new URL("https://site.example/a")).allowed).toBe(false);
});
