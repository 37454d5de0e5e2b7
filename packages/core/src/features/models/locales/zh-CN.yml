agentdir:
  models:
    untried: 模型 {model}：尚未调用
    working: 模型 {model}：正常
    failing: ⚠ 模型 {model}：上次调用失败。{problem}
    down: ⚠ 模型 {model}：无法回答。{problem}
    warning: ⚠ 模型 {model}：{text}
    rests: 模型 {model}：暂停使用，{minutes} 分钟内会再试
    key-rests: 模型 {model}：第 {number} 个密钥暂停使用，{minutes} 分钟内会再试
    alert: ⚠ 我现在无法用模型 {model} 回答。{problem}恢复后我会告诉你。
    alert-over: 我已恢复，可以正常回答了。
    unsupported: 当前没有能列出或测试模型的宿主。agentdir-host 支持这些功能。
  log:
    models:
      not-told: 无法把模型的状况告知管理者 {user}：{reason}
