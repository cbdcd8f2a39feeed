# 在群聊里试试：@scripter写出来，然后让@verifier测试，@planner评审
version: 1
coordinator: planner # 你的消息没有 @ 任何人时，由它接收
topology: open # 智能体之间可以互相交接
agents:
  planner: { role: planner, engine: claude }
  scripter: { role: scripter, engine: codex }
  verifier: { role: verifier, engine: gemini }
