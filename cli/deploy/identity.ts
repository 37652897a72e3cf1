import { identityFrom } from "../../src/policy/identity.ts";
import { UsageError, quoted } from "../command.ts";
import { type ConfigFile, PLACEHOLDER_IDENTITY } from "../config-file.ts";
import { ask, canAsk } from "./prompt.ts";

const NODION = identityFrom({});

const FIELDS = [
  {
    setting: "BOT_NAME",
    option: "bot-name",
    question: "Your bot's name, as sites will see it and write it in robots.txt",
    nodions: NODION.name,
    // A local run adds "-Dev", and finds its rules by the part before the first hyphen.
    shape: /^[a-z]\w*$/i,
    expected: "one word of letters, digits or underscores, such as AcmeBot",
  },
  {
    setting: "BOT_INFO_URL",
    option: "info-url",
    question: "The address of this Worker's /bot page, which every request will name",
    nodions: NODION.infoUrl,
    shape: /^https?:\/\/[!-~]+$/,
    expected: "a URL in ASCII, such as https://nodionbot.acme.workers.dev/bot",
  },
  {
    setting: "BOT_CONTACT",
    option: "contact",
    question: "The e-mail address at which site owners reach you",
    nodions: NODION.contact,
    shape: /^[^\s@<>:]+@[^\s@<>]+$/,
    expected: "an e-mail address, such as bot@acme.example",
  },
] as const;

type Field = (typeof FIELDS)[number];
export type IdentityOptions = Partial<Record<Field["option"], string>>;

const isSame = (one: string, other: string): boolean => one.toLowerCase() === other.toLowerCase();

/** Nodion's own values are what a checkout comes with, so they count only beside a typed NodionBot. */
function storedValue(config: ConfigFile, field: Field, isNodion: boolean): string | undefined {
  const value = config.settings.vars?.[field.setting];
  if (typeof value !== "string" || value === PLACEHOLDER_IDENTITY[field.setting]) return undefined;
  return isSame(value.trim(), field.nodions) && !isNodion ? undefined : value.trim() || undefined;
}

function problemWith({ shape, expected }: Field, value: string): string | undefined {
  return shape.test(value) ? undefined : expected;
}

/** Settles the bot's name, address and contact from flags, wrangler.toml or questions, and saves them. */
export async function chooseIdentity(config: ConfigFile, options: IdentityOptions): Promise<void> {
  const chosen: Record<string, string> = {};
  const missing: string[] = [];
  for (const field of FIELDS) {
    const given = options[field.option]?.trim();
    const problem = given === undefined ? undefined : problemWith(field, given);
    if (problem) throw new UsageError(`--${field.option} ${quoted(given!)} must be ${problem}.`);

    let value = given ?? storedValue(config, field, isSame(chosen.BOT_NAME ?? "", NODION.name));
    if (!value && canAsk()) value = await ask(field.question, (typed) => problemWith(field, typed));
    if (value) chosen[field.setting] = value;
    else missing.push(`  --${field.option.padEnd(10)}${field.question}.`);
  }
  if (missing.length > 0) {
    throw new UsageError(
      `Only Nodion runs a bot called ${NODION.name}, so say who runs this one. Nothing was changed. Add:\n${missing.join("\n")}`,
    );
  }
  config.edit((settings) => (settings.vars = { ...settings.vars, ...chosen }));
}
