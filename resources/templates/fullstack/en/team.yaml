# contract.md says what each role may do, and when it is woken.
version: 1
coordinator: architect
agents:
  frontend: { role: frontend, engine: claude }
  backend: { role: backend, engine: codex }
  test: { role: test, engine: claude }
  architect: { role: architect, engine: claude }
# Who gets a task that names no agent. With no match it goes to the coordinator.
routing:
  - { match: [test, tests, coverage, 测试, 覆盖率], to: test }
  - { match: [component, page, css, style, form, button, 组件, 页面, 样式, 前端], to: frontend }
  - { match: [api, endpoint, server, service, auth, 接口, 服务, 后端], to: backend }
