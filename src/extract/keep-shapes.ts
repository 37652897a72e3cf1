import { PageSink, readHtml } from "./html/read-html.ts";
import { Scanner } from "./html/scanner.ts";
import { FeatureTable } from "./select/features.ts";
import { outlineOf } from "./select/outline.ts";
import { Regions } from "./select/regions.ts";
import { groupIntoUnits } from "./units.ts";
import { Writer } from "./write/write.ts";

const instances: unknown[] = [];

/**
 * V8 forgets a class's shape when its last instance is collected, and throws away the code that
 * was compiled for it. Between two pages that would happen to every class of the converter,
 * so one instance of each stays alive.
 */
export function keepShapesAlive(): void {
  if (instances.length > 0) return;
  const { blocks, head } = readHtml("<p>a");
  instances.push(
    new Scanner("", new PageSink()),
    outlineOf(groupIntoUnits(blocks), head),
    new Regions(),
    new FeatureTable(0, 0),
    new Writer("text", ""),
  );
}
