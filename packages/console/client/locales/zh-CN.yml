views:
  agents: 智能体
  channels: 频道
  tasks: 任务
  ledger: 记录
  summary: 概览
  files: 文件
  access: 授权
  try: 试运行
denied:
  no-auth:
    title: 此页面需要登录
    text: 此页面可以修改文件和运行代码；没有 auth 插件时，任何能访问控制台的人都能这样做。请启用 auth 插件，或在 agentdir-console 的配置中开启 allowWithoutLogin。
  unauthorized:
    title: 请以管理员身份登录
    text: 此页面仅供权限等级不低于 4 的用户使用。
