version: 1
coordinator: coordinator
topology: star # 成员只能写信给协调者和你
# 协调者和写手使用强模型，其余使用便宜的模型。
# 任何智能体都可以再列出 MCP 服务器和技能，例如：
#   mcp: { search: { command: [my-search-server] } }, skills: [house-style]
agents:
  coordinator: { role: coordinator, engine: claude, model: opus }
  coder: { role: coder, engine: claude, model: haiku }
  writer: { role: writer, engine: claude, model: opus }
  strategist: { role: strategist, engine: claude, model: haiku }
# 未指定智能体的任务按此表分派：取第一条匹配的规则，没有匹配时交给协调者。
routing:
  - { match: [review, proofread, critique, 审稿, 审核, 评审], to: strategist }
  - { match: [copy, copywriting, tweet, article, blog, newsletter, 文案, 推文, 文章, 公众号, 小红书], to: writer }
  - { match: [code, tool, api, bug, 代码, 工具, 接口, 脚本], to: coder }
  - {
      match: [analysis, analyses, analyze, analyse, assess, evaluate, strategy, strategies, 分析, 评估, 策略],
      to: strategist,
    }
# 未通过的条目会退回作者；失败达到 `rounds` 次后由你决定。
review:
  - of: writer
    by: strategist
    rounds: 3
    checklist:
      hook: 开头钩子，前两句就让读者想读下去
      structure: 结构与节奏，各部分前后承接，不拖沓、不重复
      data: 数据支撑，每个主要观点都有数字、例子或出处
      terms: 术语一致，同一事物全文只用一个名称
      ending: 结尾落在结论或下一步行动上
      accuracy: 事实准确，名称、日期、数字和引文与出处一致
      platform: 平台适配，篇幅、格式和语气符合任务指定的平台
  - of: coder
    by: strategist
    rounds: 3 # 加上 `stronger_model` 可在修改时换用更强的模型
