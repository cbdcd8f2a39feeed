# 各角色的权限和唤醒条件见 contract.md。
version: 1
coordinator: architect
agents:
  frontend: { role: frontend, engine: claude }
  backend: { role: backend, engine: codex }
  test: { role: test, engine: claude }
  architect: { role: architect, engine: claude }
# 未指定智能体的任务按此表分派；没有匹配时交给协调者。
routing:
  - { match: [test, tests, coverage, 测试, 覆盖率], to: test }
  - { match: [component, page, css, style, form, button, 组件, 页面, 样式, 前端], to: frontend }
  - { match: [api, endpoint, server, service, auth, 接口, 服务, 后端], to: backend }
