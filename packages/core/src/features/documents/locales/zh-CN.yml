_errors:
  conflict.change: 冲突：{who} 修改了“{name}”（{summary}），当前版本是 {revision}，不是 {read}。本次没有做任何改动，请重新查看后再改。
  conflict.undo: 冲突：{who} 撤销了“{name}”的一步（{summary}），当前版本是 {revision}，不是 {read}。本次没有做任何改动，请重新查看后再改。
  conflict.redo: 冲突：{who} 重做了“{name}”的一步（{summary}），当前版本是 {revision}，不是 {read}。本次没有做任何改动，请重新查看后再改。
  conflict.discard: 冲突：{who} 丢弃了“{name}”的一步（{summary}），当前版本是 {revision}，不是 {read}。本次没有做任何改动，请重新查看后再改。
  conflict.delete: 冲突：“{name}”没有版本 {read}，它已被删除或从未创建。本次没有做任何改动；新建文档请填版本 0。
  missing: 没有名为“{name}”的文档。现有文档：{names}
  none: 这里还没有文档。
  undone: “{name}”的所有步骤都已撤销，现在是空的。
  lost: 数据库里找不到“{name}”的内容。请撤销它的最后一步，或将它删除。
  bad-name: 文档名最多 40 个字符，只能包含文字、数字、“_”、“-”和“.”，且不能以后两者开头。
  bad-revision: 请给出你看到的版本号（整数）；新建文档填 0。
  bad-json: 这份文档保存的是 JSON，而新内容不是有效的 JSON：{reason}
  too-large: 文档最大 {max} 字节，这次有 {size} 字节。
  other-kind: “{name}”是“{kind}”类型的文档，不能这样修改。
  bridges-only: 智能体只能通过对应插件的桥接修改“{name}”，这次没有改动。
  unknown-kind: 处理“{kind}”类型文档的插件没有运行。
  nothing-to-undo: “{name}”没有可以撤销的步骤了。
  nothing-to-redo: “{name}”没有可以重做的步骤。
  not-a-step: “{name}”的版本 {revision} 不是可以丢弃的步骤，请改用撤销。
  full.count: 每个频道最多 {max} 份文档。管理员可以用 agentdir.document.delete 删除。
  full.here: 本频道的文档最多占用 {max} MiB。管理员可以用 agentdir.document.delete 删除。
  full.everywhere: 机器人的文档空间已满。机器人管理者可以用 agentdir.document.clear 清理，或调高 documents.maxMegabytes。
  over: 操作已被中止，没有做任何改动。
  no-agent: 本频道没有绑定智能体。
  paused: 智能体已在这里停用。
  refused: 该操作未获允许。
  no-offer: 没有等待发布的内容。请先让智能体准备发布。
  which-offer: 请发送其中一条：{choices}
  not-sent: 平台没有确认这条消息。如果没有收到，请再发一次指令。

agentdir:
  log:
    documents-expiring: '{agent} 已通知 {channel}：长期未用的文档将在 {days} 天后删除。对应的设置是 documents.keepDays。'
    documents-unwarned: '{agent} 无法通知 {channel}，因此保留了那里长期未用的文档。可以用 agentdir.document.clear 删除。'
    documents-expired: 已删除 {agent} 在 {channel} 的 {count} 份长期未用的文档。
  documents:
    expiring: 这些文档很久没人用了，将在 {days} 天后删除：{names}。如需保留，请发送 agentdir.document
    info: '{name}（{kind}），版本 {revision}，最后由 {who} 修改'
    done-change: '{name} 现在是版本 {revision}。'
    done-undo: 已撤销：{summary}。{name} 现在是版本 {revision}。
    done-redo: 已重做：{summary}。{name} 现在是版本 {revision}。
    done-delete: 已删除 {name}。
    ask: '{name} 的版本 {revision} 已准备好。要发布到这里，请在 {minutes} 分钟内发送：agentdir.publish {name} {revision}'
    published: '{who} 发布了 {name}（版本 {revision}）。'
    published-no-file: '{who} 发布了 {name}（版本 {revision}）。机器人在这个平台上无法发送文件，因此没有附上 {file}。'
    file-failed: 平台没有接收文件 {file}。如需重试，请让智能体重新准备发布。

commands:
  agentdir.document:
    description: 列出这里的文档，或查看其中一份
  agentdir.document.show:
    description: 列出这里的文档，或查看其中一份
  agentdir.document.history:
    description: 查看文档可以撤销的步骤
    messages:
      step: '{revision}. {who}：{summary}'
      undone: '{revision}. {who}：{summary}（已撤销）'
  agentdir.document.set:
    description: 替换文档的文字
    messages:
      usage: 请依次给出文档名、你看到的版本号（新建填 0）和文字。
  agentdir.document.delete:
    description: 永久删除文档及其所有步骤
  agentdir.document.usage:
    description: 查看哪些智能体和会话的文档最占空间
    messages:
      none: 还没有保存任何文档。
      line: '{agent} {channel}：{size} KiB'
      more: 另有 {count} 项占用较小。
  agentdir.document.clear:
    description: 永久删除智能体在某个会话或所有会话里的文档
    messages:
      which: 请按 agentdir.document.usage 列出的写法给出智能体和会话；要清理它的所有会话，会话处填“全部”。
      done: 已删除 {count} 份文档。
  agentdir.undo:
    description: 撤销文档的最后一步
  agentdir.redo:
    description: 重做已撤销的步骤
  agentdir.publish:
    description: 发布智能体准备好的版本
