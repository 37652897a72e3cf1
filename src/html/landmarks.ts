// What an element's tag, role and names say about its part in the page.

import { type Box, isMain } from "./blocks/box.ts";

const SITE_PART_TAGS = new Set(["nav", "header", "footer"]);
const SITE_PART_ROLES = new Set(["navigation", "banner", "contentinfo"]);
const SITE_PART_NAME = /(?:^| )(?:(?:site|global|app)[-_]?)?(?:header|footer|navbar)(?: |$)/i;
const CONSENT_NAME =
  /(?:cookies?|consent|gdpr)[a-z_-]{0,8}(?:notice|banner|bar\b|consent|panel|popup|modal|dialog|overlay|wall|settings|preferences|sdk)/i;

const namesOf = ({ className, id }: Box): string => `${className} ${id}`;

/** Whether it is marked as the page's own content. */
export const isContent = (box: Box): boolean => isMain(box) || box.tag.name === "article";

export const isConsentPanel = (box: Box): boolean => CONSENT_NAME.test(namesOf(box));

/** Whether it is a part that a site puts on all of its pages: a menu, a header or a footer. */
export function isSitePart(box: Box): boolean {
  return (
    SITE_PART_TAGS.has(box.tag.name) ||
    SITE_PART_ROLES.has(box.role) ||
    SITE_PART_NAME.test(namesOf(box))
  );
}
