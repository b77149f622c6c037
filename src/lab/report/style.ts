import { html } from "./markup.js";

export const STYLE = html`<style>
:root { color-scheme: light dark; --page: #fbfaf7; --card: #fff; --ink: #1d2229; --soft: #5a6470; --rule: #dfdcd4; --up: 37 110 200; --down: 214 96 28 }
@media (prefers-color-scheme: dark) { :root { --page: #14171c; --card: #1c2027; --ink: #e8eaed; --soft: #a0a9b4; --rule: #323842 } }
body { margin: 0; background: var(--page); color: var(--ink); font: 16px/1.5 system-ui, sans-serif }
main { max-width: 68rem; margin: 0 auto; padding: 2.5rem 1.25rem 4rem }
h1 { margin: 0; font-size: 1.9rem; line-height: 1.2 }
h2 { margin: 3rem 0 .25rem; font-size: 1.2rem }
p, li { max-width: 48rem; overflow-wrap: anywhere }
.soft, summary, .legend { color: var(--soft); font-size: .9rem }
.soft { margin: .25rem 0 1rem }
.findings { margin: 1.5rem 0 0; padding: 0; list-style: none }
.findings > li { margin-bottom: .75rem; padding: .9rem 1.1rem; background: var(--card); border: 1px solid var(--rule); border-radius: 8px }
.findings h2 { margin: 0; color: var(--soft); font-size: .75rem; letter-spacing: .06em; text-transform: uppercase }
.findings p { margin: .2rem 0 .4rem }
summary { cursor: pointer }
pre { max-height: 12rem; margin: .4rem 0; padding: .6rem; overflow: auto; background: var(--page); font-size: .8rem; white-space: pre-wrap; user-select: all }
.scroll { overflow-x: auto }
table { border-collapse: collapse; font-size: .875rem; font-variant-numeric: tabular-nums }
th, td { padding: .3rem .6rem; border-bottom: 1px solid var(--rule); text-align: right }
thead th { color: var(--soft); font-weight: 500; vertical-align: bottom }
.text { text-align: left }
td.margin { min-width: 2.2rem; padding: .35rem .3rem; border: 2px solid var(--page); text-align: center }
th.margin { padding: .3rem; text-align: center }
.wide th.margin span { writing-mode: vertical-rl; rotate: 180deg }
.wide td.margin { min-width: 1.5rem; padding: .2rem .1rem; font-size: .75rem }
td.percent { background: linear-gradient(rgb(var(--up) / .25) 0 0) 0 / var(--share) 60% no-repeat }
figure { max-width: 44rem; margin: 1rem 0 }
svg text { fill: var(--soft); font-size: 12px }
.grid { stroke: var(--rule) }
.mark { stroke: var(--soft); stroke-dasharray: 3 3 }
polyline { fill: none; stroke-width: 2.25; stroke-linejoin: round }
.c0 { stroke: #2f7ed8 } .c1 { stroke: #e0701f } .c2 { stroke: #1a9e77 } .c3 { stroke: #cc4f8c }
.c4 { stroke: #8a68d6 } .c5 { stroke: #b39500 } .c6 { stroke: #31a9c4 } .c7 { stroke: #7d8791 }
.d1 { stroke-dasharray: 7 4 } .d2 { stroke-dasharray: 2 3 }
.legend { display: flex; flex-wrap: wrap; gap: .1rem 1.1rem; margin: .25rem 0; padding: 0 0 0 2.5rem; list-style: none }
</style>`;
