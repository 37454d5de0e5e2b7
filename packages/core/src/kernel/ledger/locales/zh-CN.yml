ledger:
  bad-value: '“{name}”不能是 {value}。'
  no-record: 记录中没有这一轮。它可能仍在进行，或已超出保留范围。
  no-agent: 智能体“{agent}”已不存在或无法加载，无法试跑测试。
  quiet: 没有发言：{reason}。
  answered: 作出回应：{reason}。
  ended: 本轮{outcome}。
  undelivered: 回复未送达。
  test-name: 重现 {time} 的对话
  test-task: 这一轮由定时任务、事件或提醒触发，无法根据记录生成测试。要测试定时任务，请手写带有“wait”和“fires”的步骤。
  test-unfinished: 这一轮没有正常结束，测试无从重现。
  test-no-message: 记录中没有触发这一轮的消息。
  test-no-script: 测试可以单独运行脚本或代码，但不能单独运行“{tool}”。
  test-cut-message: 消息被截短或隐去了密钥，测试无法重现。
  test-cut-input: “{tool}”的输入被截短或隐去了密钥，测试无法重现。
  test-fails: 未保存：这一轮在测试中的结果不同。测试从空白状态开始，且没有网络、MCP 服务器和其他插件。{reason}
