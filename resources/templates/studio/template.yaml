order: 4
title: { en: Studio, zh: 工作室 }
summary:
  en: A coordinator routes work to a writer, a coder and a strategist, who reviews it by checklist until it passes.
  zh: 协调者把工作分派给写手、程序员和策略师，策略师按清单审稿，直到通过。
models:
  codex: { opus: gpt-6.3-astra, haiku: gpt-6-luna }
  gemini: { opus: pro, haiku: flash }
  opencode: {}
  acp: {}
