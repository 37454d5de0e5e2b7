_config:
  allowWithoutLogin: 未启用 auth 插件时仍提供页面。届时任何能访问控制台的人都能查看全部聊天记录，并在本机运行任意代码。
