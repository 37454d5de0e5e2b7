title: 需要处理
all: 显示全部 {count} 项
and-more: '{names} 及另外 {count} 个'
detail: 对方的原话
retry: 再试一次
answers: 模型已恢复。
kinds:
  no-model: 没有可用于回答的模型
  model: 模型 {name} 调用失败
  model-name: 没有名为 {name} 的模型
  files: 文件中有问题
  variable: '{name} 还没有值'
  approval: 智能体的权限申请等你批准
  server: MCP 服务器 {name} 不可用
  document: '{file} 未能完整读取'
  feed: 订阅源 {name} 获取失败
  webhook: Webhook {name} 拒收了请求
advice:
  no-model: 设置模型之前，只有脚本指令可用。
  model-name: 智能体或它的某个频道指定了这个模型。请改选机器人已有的模型。
  variable: 智能体通过这个名字读取密钥或地址。填写之前，用到它的功能都会失败。
go:
  model: 修改模型
  settings: 选择模型
  approve: 去看看
  file: 前往文件
  documents: 查看文档
  summary: 查看原因
  value: 填写
state:
  no-model: 没有模型
  model: 模型调用失败
  other: 运行中，但需要处理
