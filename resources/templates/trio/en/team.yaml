# Try this in Chat: @scripter write it, then have @verifier test it and @planner review
version: 1
coordinator: planner # hears what you write with no @name
topology: open # agents hand work to each other
agents:
  planner: { role: planner, engine: claude }
  scripter: { role: scripter, engine: codex }
  verifier: { role: verifier, engine: gemini }
