// `nodionbot verify` has a deployment fetch these from itself, so that it needs nobody's site.

import { Hono } from "hono";

export const SAMPLE_WORDS = "High water is at 06:12.";
export const SAMPLE_PATHS = {
  page: "/samples/page",
  reserved: "/samples/reserved",
  app: "/samples/app",
  file: "/samples/file.pdf",
};

const PAGE = `<!doctype html><html lang="en"><title>A sample page</title><p>${SAMPLE_WORDS}`;
const APP = `<!doctype html><html lang="en"><title>A sample app</title><div id="app"></div><script>app.append("${SAMPLE_WORDS}")</script>`;
const UNLISTED = { "X-Robots-Tag": "noindex" };

/** The smallest PDF that says one sentence. It has no cross-references, which readers do without. */
export function samplePdf(sentence: string): string {
  const drawing = `BT /F 12 Tf 72 700 Td (${sentence}) Tj ET`;
  const objects = [
    "<< /Type /Catalog /Pages 2 0 R >>",
    "<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
    "<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Contents 4 0 R /Resources << /Font << /F 5 0 R >> >> >>",
    `<< /Length ${drawing.length} >>\nstream\n${drawing}\nendstream`,
    "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>",
  ];
  const body = objects.map((object, at) => `${at + 1} 0 obj\n${object}\nendobj\n`).join("");
  return `%PDF-1.7\n${body}trailer\n<< /Root 1 0 R >>\n%%EOF\n`;
}

export const samples = new Hono()
  .get(SAMPLE_PATHS.page, (c) => c.html(PAGE, 200, UNLISTED))
  .get(SAMPLE_PATHS.reserved, (c) => c.html(PAGE, 200, { ...UNLISTED, "TDM-Reservation": "1" }))
  .get(SAMPLE_PATHS.app, (c) => c.html(APP, 200, UNLISTED))
  .get(SAMPLE_PATHS.file, (c) =>
    c.body(samplePdf(SAMPLE_WORDS), 200, { ...UNLISTED, "Content-Type": "application/pdf" }),
  );
