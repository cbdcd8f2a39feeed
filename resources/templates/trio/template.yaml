order: 3
title: { en: Trio, zh: 三人组 }
summary:
  en: A planner, a scripter and a verifier, each on another engine. You lead them from the group chat.
  zh: 规划者、编写者和验证者各用一种引擎，你在群聊里指挥它们。
