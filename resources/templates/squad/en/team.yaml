version: 1
coordinator: MAIN
topology: star # members write only to the coordinator and to you
agents:
  MAIN: { role: coordinator, engine: claude }
  A: { role: frontend, engine: codex }
  B: { role: backend, engine: claude }
  C: { role: database, engine: codex }
  D: { role: support, engine: claude }
# Who gets a task that names no agent. With no match it goes to the coordinator.
routing:
  - { match: [test, tests, docs, readme, deploy, docker, 测试, 文档, 部署], to: support }
  - { match: [database, schema, migration, sql, query, 数据库, 迁移, 表结构], to: database }
  - { match: [component, page, css, style, form, button, 组件, 页面, 样式, 前端], to: frontend }
  - { match: [api, endpoint, server, service, auth, 接口, 服务, 后端], to: backend }
