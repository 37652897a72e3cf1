export const STYLES = `
:root {
  color-scheme: light dark;
  --paper: light-dark(#f7f8fa, #12161c);
  --card: light-dark(#ffffff, #1a2029);
  --ink: light-dark(#1a2230, #e6eaf0);
  --quiet: light-dark(#566175, #a0abbd);
  --edge: light-dark(#d5dae3, #343e4d);
  --accent: light-dark(#1b55c4, #8ab4ff);
  --good: light-dark(#136c3a, #6fdc9c);
  --bad: light-dark(#b3261e, #ff9b92);
  --warn: light-dark(#845400, #f2c25c);
  --mono: ui-monospace, "SF Mono", Menlo, Consolas, "DejaVu Sans Mono", monospace;
  --typed: .875rem/1.75 var(--mono);
}
* { box-sizing: border-box; }
[hidden] { display: none !important; }
html { -webkit-text-size-adjust: 100%; text-size-adjust: 100%; scroll-padding: 1rem 0 6rem; }
body { margin: 0; background: var(--paper); color: var(--ink); font: 1rem/1.6 system-ui, sans-serif; overflow-wrap: break-word; }
header { border-bottom: 1px solid var(--edge); background: var(--card); }
header nav, main { max-width: 76rem; margin: 0 auto; padding: 0 1rem; }
header nav { display: flex; flex-wrap: wrap; gap: 0 1.25rem; }
header a { padding: .7rem 0; color: var(--quiet); text-decoration: none; font-weight: 600; }
header a:hover { color: var(--accent); }
header a[aria-current] { color: var(--ink); box-shadow: inset 0 -2px var(--accent); }
#language { margin-left: auto; font-weight: 400; }
main { padding-bottom: 4rem; }
article { max-width: 46rem; margin: 0 auto; }
h1 { margin: 1.75rem 0 .25rem; font-size: clamp(1.6rem, 4vw, 2.1rem); line-height: 1.2; }
h2 { margin: 2.25rem 0 .5rem; font-size: 1.25rem; line-height: 1.3; }
a { color: var(--accent); }
::placeholder { color: var(--quiet); }
:focus-visible { outline: 2px solid var(--accent); outline-offset: 2px; }
code { font: .9em var(--mono); overflow-wrap: anywhere; }
pre { padding: .8rem 1rem; border: 1px solid var(--edge); border-radius: 8px; background: var(--card); font: .875rem/1.6 var(--mono); white-space: pre-wrap; overflow-wrap: anywhere; }
pre code { font: inherit; }
table { width: 100%; border-collapse: collapse; font-size: .95rem; }
th, td { padding: .5rem .6rem .5rem 0; border-bottom: 1px solid var(--edge); text-align: left; vertical-align: top; }
li { margin: .3rem 0; }
.lead { margin-top: .5rem; color: var(--quiet); font-size: 1.05rem; }
.note { margin: .25rem 0 0; color: var(--quiet); font-size: .875rem; font-weight: 400; }

.contents ul { margin: .25rem 0 0; padding-left: 1.2rem; columns: 16rem; }
.contents li { margin: 0; padding: .2rem 0; break-inside: avoid; }
h2 a.note { color: var(--accent); }
.help { margin-left: 0; }

.allowed, .yes, ins { --tone: var(--good); }
.blocked, .never, .no, del { --tone: var(--bad); }
.signal, .added { --tone: var(--accent); }
.warning, .invalid, .asked, .depends { --tone: var(--warn); }
.card { margin: .6rem 0; padding: .65rem .9rem; border: 1px solid var(--edge); border-radius: 8px; background: var(--card); }
.card:is(.allowed, .blocked, .never, .warning, .invalid, .asked, .depends, .signal) { border-left: 4px solid var(--tone); font-size: .9rem; }
.card h3 { margin: 0; font-size: 1rem; overflow-wrap: anywhere; }
.card p, .card pre { margin: .3rem 0; }
.card dl { display: grid; grid-template-columns: max-content minmax(0, 1fr); align-items: baseline; gap: .05rem .9rem; margin: .3rem 0 0; }
#in-short pre { padding: .4rem .7rem; background: var(--paper); }
.verdict { margin-right: .3rem; color: var(--tone); }
dt { color: var(--quiet); }
dd { margin: 0; }
summary { padding: .2rem 0; font-weight: 600; cursor: pointer; }
.plain, .changes, .links ul { margin: 0; padding: 0; list-style: none; }
/* However long the list is, what follows it stays near. */
.problems { max-height: min(24rem, 50vh); margin: 0 -.3rem; padding: 0 .3rem; overflow-y: auto; }
/* Phones hide scroll bars, so a shadow shows that there is more. The list's end covers it. */
.problems { background: linear-gradient(var(--card) 0 0) bottom / 100% 1.25rem no-repeat local, linear-gradient(transparent, color-mix(in srgb, var(--ink) 30%, transparent)) bottom / 100% 1.25rem no-repeat; }
.quoted > * { display: block; }
.quoted { margin: .2rem 0 .4rem; padding-left: .7rem; border-left: 2px solid var(--edge); }
del, ins { display: block; padding: 0 .4rem; background: color-mix(in srgb, var(--tone) 12%, transparent); }
ins { text-decoration: none; }

.columns { display: grid; grid-template-columns: minmax(0, 1fr); gap: 0 2rem; }
.label { display: flex; flex-wrap: wrap; align-items: center; justify-content: space-between; gap: 0 .5rem; min-height: 2.4rem; margin: .6rem 0 .2rem; font-size: 1rem; font-weight: 600; }
.label:empty { display: none; }
.label .note { margin: 0; }
.label + pre { margin: 0; }
textarea, input[type=text] { display: block; width: 100%; padding: .5rem .75rem; border: 1px solid var(--edge); border-radius: 8px; background: var(--card); color: inherit; font: var(--typed); resize: vertical; }
.choice { display: grid; grid-template-columns: auto minmax(0, 1fr); align-items: center; gap: 0 .6rem; margin: .7rem 0; }
.choice input { width: 1.25rem; height: 1.25rem; margin: 0; accent-color: var(--accent); }
.choice .note { grid-column: 2; margin: 0; }
.actions { display: flex; flex-wrap: wrap; gap: .5rem; margin: .5rem 0; }
button { padding: .35rem .8rem; border: 1px solid var(--edge); border-radius: 8px; background: var(--card); color: var(--accent); font: 600 .9rem/1.4 system-ui, sans-serif; cursor: pointer; }
button:hover { border-color: var(--accent); }
button.primary { background: var(--accent); color: var(--card); }
button:is(:disabled, [aria-disabled=true]) { border-color: var(--edge); color: var(--quiet); opacity: .6; cursor: default; }
button.line { padding: .15rem .1rem; border: 0; background: none; font-weight: 400; text-decoration: underline; white-space: nowrap; }
.chip { display: inline-block; margin: .1rem .3rem .1rem 0; padding: 0 .5rem; border: 0; border-radius: 1rem; background: color-mix(in srgb, var(--tone) 12%, transparent); color: var(--tone); font: .8rem/1.5rem system-ui, sans-serif; }
span.chip:not(.warning) { --tone: var(--quiet); }
button.chip:not(.yes, .no) { --tone: var(--accent); }
button.chip { text-decoration: underline; }
#sample { margin-right: 0; }

.bar { position: sticky; bottom: 0; display: flex; flex-wrap: wrap; align-items: center; justify-content: end; gap: 0 1rem; margin: 1rem -1rem 0; padding: 0 1rem; border-top: 1px solid var(--edge); background: var(--paper); font-size: .9rem; }
.bar p { flex: 1 1 16rem; margin: .3rem 0; }
.bar p:empty { position: absolute; }
.bar .actions { margin: .3rem 0; }
#refused { color: var(--bad); }

.editor { --gutter: calc(max(var(--digits, 2), 2) * 1ch + .9rem); position: relative; overflow: clip; padding-left: var(--gutter); border: 1px solid var(--edge); border-radius: 8px; background: var(--card); font: var(--typed); }
.editor:focus-within { outline: 2px solid var(--accent); outline-offset: 2px; }
.editor textarea { position: relative; padding-left: .25rem; border: 0; outline: 0; background: none; white-space: pre; }
.numbers { position: absolute; inset: .5rem 0 auto; padding-right: calc(100% - var(--gutter) + .4rem); color: var(--quiet); text-align: right; white-space: pre; pointer-events: none; }
mark { display: inline-block; background: none; color: var(--tone); }
mark::before { content: ""; position: absolute; inset-inline: 0; height: 1lh; border-left: 3px solid var(--tone); background: color-mix(in srgb, var(--tone) 15%, transparent); }

.field { display: block; margin: .2rem 0; color: var(--quiet); font-size: .8rem; }
.field input { padding-block: .25rem; color: var(--ink); }
.link { display: grid; gap: 0 .5rem; align-items: end; padding: .4rem 0; border-top: 1px solid var(--edge); }
.link code { grid-column: 1 / -1; }
.link button { justify-self: start; margin: .2rem 0; }
#preview { max-height: 28rem; overflow: auto; }

@media (min-width: 56rem) {
  .columns { grid-template-columns: repeat(2, minmax(0, 1fr)); align-items: start; }
  .link { grid-template-columns: 1fr 1fr auto; }
}
@media (max-width: 30rem) {
  header nav { gap: 0 .8rem; font-size: .85rem; }
  h1 { margin-top: 1rem; }
  h2 { margin-top: 1.5rem; }
  .lead { margin-bottom: .6rem; font-size: 1rem; line-height: 1.45; }
  th, td { padding-right: .4rem; font-size: .85rem; hyphens: auto; }
  .card { padding-inline: .7rem; }
  .card dl { column-gap: .5rem; }
  button { padding-inline: .6rem; font-size: .85rem; }
}
@media (max-height: 28rem) { .bar { position: static; } }
@media (pointer: coarse) {
  /* Phones zoom in on a field with smaller text. */
  :root { --typed: 1rem/1.5 var(--mono); }
  button, summary { min-height: 2.75rem; }
  summary { padding-block: .55rem; }
  button.line { min-width: 2.75rem; padding-inline: .4rem; margin-block: -.4rem; }
  button.chip { min-height: 2rem; }
  .contents li { padding: .45rem 0; }
}
`;
