order: 1
title: { en: Squad, zh: 小队 }
summary:
  en: A coordinator plans the work and hands it to four members, for frontend, backend, database and support.
  zh: 一名协调者负责规划，把工作分派给前端、后端、数据库和支持四名成员。
