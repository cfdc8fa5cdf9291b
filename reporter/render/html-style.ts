// The report's look. The filter is radio buttons and CSS, so the page needs no script.
import { CLASSES } from '../../plugin/classes';

const FILTER = CLASSES.map((name) => `main:has([value=${name}]:checked) .cause:not(.${name})`).join(',\n');

export const STYLE = `
:root {
  color-scheme: light dark;
  --page: light-dark(#f6f7f9, #14161a); --card: light-dark(#fff, #1d2026); --well: light-dark(#f1f3f5, #272b33);
  --ink: light-dark(#1b1f24, #e7e9ed); --faint: light-dark(#59626e, #a3abb8); --line: light-dark(#dde1e6, #363b45);
  --bad: light-dark(#b4231f, #ff8a80); --good: light-dark(#1a7338, #74d68f); --tone: var(--faint);
}
.product_defect, .flaky.suspect { --tone: var(--bad); }
.test_drift { --tone: light-dark(#0b5cad, #82b9ff); }
.test_defect { --tone: light-dark(#7239b3, #cfa8ff); }
.environment { --tone: light-dark(#0c6b6b, #66d1cf); }
.flaky, .unknown { --tone: light-dark(#855600, #f2c261); }
* { box-sizing: border-box; }
body { max-width: 72rem; margin: 0 auto; padding: 1.5rem; background: var(--page); color: var(--ink); font: 15px/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
h1 { margin: 0; font-size: 1.5rem; }
h2 { margin: .4rem 0 .6rem; font-size: 1.05rem; }
h3 { margin: .9rem 0 .25rem; color: var(--faint); font-size: .75rem; letter-spacing: .04em; text-transform: uppercase; }
header p, .kind, .rule, .line, .count, dt, summary code { color: var(--faint); }
header p { margin: .2rem 0 1rem; }
.good { color: var(--good); } .bad { color: var(--bad); }
fieldset { display: flex; flex-wrap: wrap; gap: .5rem; margin: 0 0 1rem; padding: 0; border: 0; }
legend { position: absolute; opacity: 0; }
label { padding: .25rem .75rem .25rem .5rem; border: 1px solid var(--line); border-radius: 1rem; background: var(--card); cursor: pointer; }
label:has(:checked) { border-color: var(--ink); }
:focus-visible { outline: 2px solid light-dark(#0b5cad, #82b9ff); outline-offset: 2px; }
section { margin-bottom: 1rem; padding: .9rem 1.1rem; border: 1px solid var(--line); border-radius: .5rem; background: var(--card); }
.cause { border-left: 4px solid var(--tone); }
.kind { margin: 0; font-size: .85rem; }
.badge { margin-right: .4rem; color: var(--tone); font-weight: 700; }
details { border-top: 1px solid var(--line); }
summary { padding: .4rem 0; cursor: pointer; }
code, pre, .badge, dt { font-family: ui-monospace, monospace; font-size: .85rem; }
pre { margin: 0; padding: .4rem .6rem; border-radius: .3rem; background: var(--well); white-space: pre-wrap; }
.failure { display: flex; flex-wrap: wrap; gap: 0 1.5rem; align-items: start; }
.failure > div { flex: 1 1 26rem; min-width: 0; }
img { flex: 1 1 20rem; min-width: 0; max-width: 32rem; margin: 1rem 0; border: 1px solid var(--line); border-radius: .3rem; }
ol { margin: 0; padding-left: 1.6rem; }
.marked { font-weight: 600; } .marked strong { color: var(--tone); }
.line, .rule { font-size: .8rem; font-weight: 400; }
.values { display: grid; grid-template-columns: 1fr 1fr; gap: .75rem; }
dl { display: grid; grid-template-columns: max-content 1fr; gap: .1rem .9rem; align-items: baseline; margin: 0; } dd { margin: 0; }
th, td { padding: .15rem 1.5rem .15rem 0; text-align: left; }
${FILTER} { display: none; }
`;
