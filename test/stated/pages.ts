export const PROSE = `<p>${"The ferry landing was closed in March, after divers found that its piles were rotten. ".repeat(4)}</p>`;
export const MOUNT = '<div id="root"></div><script src="/app.js"></script>';

export const linked = (data) =>
  `<script type="application/ld+json">${JSON.stringify(data).replaceAll("<", "\\u003c")}</script>`;
