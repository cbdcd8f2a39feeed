# A scripted demo: each agent is a small program that follows a script. All that it does is real.
version: 1
coordinator: MAIN
topology: star
agents:
  MAIN: { role: coordinator, engine: command, command: [scripted-agent], ready: "^> $" }
  A: { role: frontend, engine: command, command: [scripted-agent], ready: "^> $" }
  B: { role: backend, engine: command, command: [scripted-agent], ready: "^> $" }
  C: { role: database, engine: command, command: [scripted-agent], ready: "^> $" }
  D: { role: support, engine: command, command: [scripted-agent], ready: "^> $" }
checks:
  test:
    run: >-
      node --test --experimental-test-coverage "--test-coverage-include=src/**"
      --test-reporter=spec --test-reporter-destination=stdout
      --test-reporter=lcov --test-reporter-destination=lcov.info
    coverage: lcov.info
