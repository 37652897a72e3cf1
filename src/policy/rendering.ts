// When a page's scripts are run, and what they may load.

/** From the least rendering to the most. */
export const RENDER_MODES = ["never", "auto", "always"] as const;
export type RenderMode = (typeof RENDER_MODES)[number];

export type ResourceKind = "script" | "stylesheet" | "data";
