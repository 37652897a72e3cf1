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
  --row: 24px;
}
* { box-sizing: border-box; }
body { margin: 0; background: var(--paper); color: var(--ink); font: 1rem/1.6 system-ui, sans-serif; }
header { border-bottom: 1px solid var(--edge); background: var(--card); }
nav, main { max-width: 76rem; margin: 0 auto; padding: 0 1rem; }
nav { display: flex; flex-wrap: wrap; gap: 0 1.25rem; }
nav a { padding: .7rem 0; color: var(--quiet); text-decoration: none; font-weight: 600; }
nav a:hover { color: var(--accent); }
nav a[aria-current] { color: var(--ink); box-shadow: inset 0 -2px var(--accent); }
@media (max-width: 30rem) { nav { gap: 0 .8rem; font-size: .85rem; } }
#language { margin-left: auto; font-weight: 400; }
main { padding-bottom: 4rem; }
article { max-width: 46rem; margin: 0 auto; }
h1 { margin: 1.75rem 0 .25rem; font-size: clamp(1.6rem, 4vw, 2.1rem); line-height: 1.2; }
h2 { margin: 2.25rem 0 .5rem; font-size: 1.25rem; line-height: 1.3; }
a { color: var(--accent); }
::placeholder { color: var(--quiet); }
:focus-visible { outline: 2px solid var(--accent); outline-offset: 2px; }
code { font: .9em var(--mono); overflow-wrap: anywhere; }
pre { padding: .8rem 1rem; border: 1px solid var(--edge); border-radius: 8px; background: var(--card); white-space: pre-wrap; }
table { width: 100%; border-collapse: collapse; font-size: .95rem; }
th, td { padding: .5rem .6rem .5rem 0; border-bottom: 1px solid var(--edge); text-align: left; vertical-align: top; }
li { margin: .3rem 0; }
.lead { margin-top: .5rem; color: var(--quiet); font-size: 1.05rem; }
.note { margin: .25rem 0 0; color: var(--quiet); font-size: .875rem; }

.tester { display: grid; grid-template-columns: minmax(0, 1fr); gap: 0 2rem; }
@media (min-width: 56rem) { .tester { grid-template-columns: repeat(2, minmax(0, 1fr)); align-items: start; } }
.label { display: flex; align-items: center; justify-content: space-between; gap: 1rem; min-height: 2.4rem; margin: .6rem 0 .2rem; font-size: 1rem; font-weight: 600; }
#summary { color: var(--quiet); font-size: .9rem; font-weight: 400; }
textarea, input[type=text] { display: block; width: 100%; padding: 8px 12px; border: 1px solid var(--edge); border-radius: 8px; background: var(--card); color: inherit; font: 14px/var(--row) var(--mono); resize: vertical; }
button { padding: .35rem .8rem; border: 1px solid var(--edge); border-radius: 8px; background: var(--card); color: var(--accent); font: 600 .9rem/1.4 system-ui, sans-serif; cursor: pointer; }
button:hover { border-color: var(--accent); }
button.line { padding: .15rem .1rem; border: 0; background: none; font-weight: 400; text-decoration: underline; white-space: nowrap; }
#generate { margin-top: .5rem; background: var(--accent); color: var(--card); }

.editor { position: relative; overflow: hidden; padding-left: 3.5rem; border: 1px solid var(--edge); border-radius: 8px; background: var(--card); }
.editor:focus-within { outline: 2px solid var(--accent); outline-offset: 2px; }
#robots { position: relative; padding-left: 4px; border: 0; outline: 0; background: none; white-space: pre; }
#backdrop { position: absolute; inset: 8px 0 auto; pointer-events: none; }
#numbers { position: relative; width: 3rem; color: var(--quiet); font: 12px/var(--row) var(--mono); text-align: right; white-space: pre; }
.allowed, .yes { --tone: var(--good); }
.blocked, .no { --tone: var(--bad); }
.signal { --tone: var(--accent); }
.invalid, #warnings { --tone: var(--warn); }
mark { position: absolute; inset: calc((var(--line) - 1) * var(--row)) 0 auto; height: var(--row); border-left: 3px solid var(--tone); background: color-mix(in srgb, var(--tone) 15%, transparent); }

#results, #traps { margin: 0; padding: 0; list-style: none; }
.result, #warnings, details { margin: 0 0 .6rem; padding: .65rem .9rem; border: 1px solid var(--edge); border-radius: 8px; background: var(--card); }
.result, #warnings { border-left: 4px solid var(--tone); font-size: .9rem; }
#warnings, details { margin-top: .8rem; overflow-wrap: anywhere; }
#warnings h2, .result h3 { margin: 0; font-size: 1rem; }
#warnings h2, .verdict { color: var(--tone); }
.verdict { margin-right: .3rem; }
.result p { margin: .2rem 0 0; }
.result dl { display: grid; grid-template-columns: max-content minmax(0, 1fr); align-items: baseline; gap: .05rem .9rem; margin: .3rem 0 0; }
dt { color: var(--quiet); }
dd { margin: 0; }
.chip { display: inline-block; margin: .1rem .3rem .1rem 0; padding: 0 .5rem; border-radius: 1rem; background: color-mix(in srgb, var(--tone) 12%, transparent); color: var(--tone); font-size: .8rem; }
.chip:not(.yes, .no) { --tone: var(--quiet); }
summary { font-weight: 600; cursor: pointer; }
.choice { display: grid; grid-template-columns: auto 1fr; align-items: center; gap: 0 .6rem; margin: .7rem 0; }
.choice input { width: 1.1rem; height: 1.1rem; margin: 0; accent-color: var(--accent); }
.choice .note { grid-column: 2; margin: 0; }
.tester + article { margin-left: 0; }
/* Phones zoom in on a field with smaller text. */
@media (pointer: coarse) { textarea, input[type=text] { font-size: 16px; } }
`;
