version: 1
coordinator: coordinator
topology: star # members write only to the coordinator and to you
# The coordinator and the writer get the strong model, the others a cheap one.
# Any agent may list more MCP servers and skills, such as:
#   mcp: { search: { command: [my-search-server] } }, skills: [house-style]
agents:
  coordinator: { role: coordinator, engine: claude, model: opus }
  coder: { role: coder, engine: claude, model: haiku }
  writer: { role: writer, engine: claude, model: opus }
  strategist: { role: strategist, engine: claude, model: haiku }
# Who gets a task that names no agent. The first match wins, and with none it goes to the coordinator.
routing:
  - { match: [review, proofread, critique, 审稿, 审核, 评审], to: strategist }
  - { match: [copy, copywriting, tweet, article, blog, newsletter, 文案, 推文, 文章, 公众号, 小红书], to: writer }
  - { match: [code, tool, api, bug, 代码, 工具, 接口, 脚本], to: coder }
  - {
      match: [analysis, analyses, analyze, analyse, assess, evaluate, strategy, strategies, 分析, 评估, 策略],
      to: strategist,
    }
# Failed items go back to the author. After `rounds` failed reviews, you decide.
review:
  - of: writer
    by: strategist
    rounds: 3
    checklist:
      hook: The first two sentences give the reader a reason to go on
      structure: Each part follows from the last, and none drags or repeats
      data: Every main claim has a figure, an example or a source behind it
      terms: One thing has one name from start to finish
      ending: It closes on a conclusion or a next step
      accuracy: Names, dates, figures and quotations agree with their sources
      platform: Length, format and tone fit the platform in the brief
  - of: coder
    by: strategist
    rounds: 3 # add `stronger_model` to revise on a better model
