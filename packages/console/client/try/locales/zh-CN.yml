tab: 试运行
loading: 加载中…
intro: 这里的操作都不需要模型。脚本和代码在独立的试运行频道中执行，状态和工作区与真实频道互不影响；但已授权的网站、桥接和 MCP 服务器会被真实调用。
outdated: 有错误的文件没有生效，运行的是它上一个正常的版本；机器人重启后该版本就不在了。
stale: 这次运行之后文件又有改动，请重新运行。
open-files: 查看文件
run: 运行
stop: 停止
script:
  title: 脚本
  none: 这个智能体还没有脚本，可以在 agent.acl 中声明。
  pick: 请选择
  required: 请填写“{name}”。
  unreadable: 无法识别“{name}”的值，应为：{type}。
types:
  string: 文本
  number: 数字
  integer: 整数
  boolean: true 或 false
  array: JSON 数组
  object: JSON 对象
code:
  no-files: 不能把文件拖到这里。请粘贴其中的文字，或到“文件”页上传。
  title: 代码
  hint: 与模型编写的代码以相同方式运行。可用模块：{modules}
confirm:
  question: “{tool}”需要你的确认。
  yes: 同意
  no: 拒绝
outcome:
  ok: 完成
  failed: 失败
  refused: 被拒绝
  stopped: 已停止
result:
  outdated: 运行的是旧版本，不是刚保存的
  trace: 在记录中查看
  cut: 结果过长，只显示了开头部分。
  post: 聊天中将显示
  image: 结果中的图片
  logs: 日志
tests:
  title: 测试
  hint: 用预设的模型回复，逐个执行 tests/ 中的对话。
  run: 运行测试
  tally: 通过 {passed} / {total}
  passed: 通过
  failed: 失败
  expected: 预期
  actual: 实际
  transcript: 对话过程
  wait: （时间推进到 {until}）
  schedule: （定时任务“{name}”运行）
  not-run: 文件中有错误，没有运行任何测试。
  none: 还没有测试。可以在 tests/ 下添加，或把记录中的一轮对话保存为测试。
