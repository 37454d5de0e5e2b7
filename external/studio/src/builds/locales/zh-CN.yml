studio:
  builds:
    caption: '{name}，第 {revision} 版，共 {blocks} 个方块'
    unchanged: 这样做没有任何变化。
    more: ……还有 {more} 个
    own-part: 手动放置
    mark: '标记 {id}（{by}）：{target}'
    mark-note: ，“{note}”
    mark-only: （智能体只能改这里）
    marked: 标记 {id}
    unmarked: 取消标记
    no-marks: 还没有任何标记。
    errors:
      invalid: 参数不对。一个区域要写六个整数：x1 y1 z1 x2 y2 z2。
      empty: 这里还没有建筑。可以让智能体造一个，或者用 studio.import 导入 .schem 文件。
      no-tour: 这个建筑还没有导览路线，可以请智能体设计一条。
      other-kind: '{name} 不是建筑，请用 -n 换一个名字。'
      angle: 最多可以从这些视角里选 {max} 个：{angles}
      block: 放不了“{block}”这种方块。请用 studio.blocks 查找，写法如 oak_stairs[facing=east]。
      far: 坐标必须在 ±{coordinate} 以内。
      plot: 这样范围会达到 {size}。建筑每边最多 {side} 格，体积最多 {cells} 格。
      document: 这个建筑保存后会超过 {kib} KiB。
      path: 部件名只能写一行，最多 {pathChars} 个字符，例如 房子/屋顶。
      no-part: 没有叫“{part}”的部件，可以用 studio.parts 查看。
      many-parts: 一个建筑最多有 {max} 个部件，请用 -p 指定已有的部件。
      many-blocks: 一个建筑最多用 {max} 种方块。
      many-marks: 一个建筑最多有 {max} 个标记，请先用 studio.unmark 取消一个。
      no-mark: 没有标记 {id}，可以用 studio.marks 查看。
      note: 备注最多 {noteChars} 个字符。
      scattered: 这个部件太零散，没法标记。请用 studio.mark.box 标记一个区域。
      unreadable: 读不了保存的建筑：它已损坏，或者来自更新版本的工作室。
      schem-not-schematic: 这不是 Sponge 格式的 .schem 文件。
      schem-legacy-schematic: 这是旧版的 .schematic 文件。请用 WorldEdit 载入后另存为 .schem。
      schem-litematic: 这是投影（Litematica）文件。请先粘贴到世界里，再用 WorldEdit 存为 .schem。
      schem-structure: 这是结构方块的文件。请先放置到世界里，再用 WorldEdit 存为 .schem。
      schem-unsupported-version: 只能导入第 2、3 版 Sponge 格式的文件。
      schem-damaged: 文件已损坏，请重新保存一次。
      schem-too-large: 文件里的建筑太大了。每边最多 {side} 格，体积最多 {cells} 格。
      schem-empty: 文件里只有空气。

commands:
  studio:
    description: 和智能体一起造 Minecraft 建筑、画皮肤
    messages:
      guide: |-
        直接告诉智能体你想要什么建筑或皮肤。你也可以自己动手：
        查看：studio.view、studio.tour、studio.parts、studio.blocks
        标记：studio.mark、studio.mark.box、studio.marks、studio.unmark
        修改：studio.set、studio.fill、studio.shell、studio.replace、studio.clear、studio.remove
        撤销和重做：studio.undo、studio.redo
        导入导出：studio.import、studio.export
        查看皮肤、选方案：studio.skin、studio.skin.pick
  studio.guide:
    description: 查看在工作室里可以做什么
  studio.view:
    description: 查看建筑
    usage: 视角：southeast（东南）、southwest（西南）、northwest（西北）、northeast（东北）、front（正面）、side（侧面）、top（俯视）。
    options:
      name: &name 指定建筑，默认是最近改过的那个
      part: 只画这个部件
  studio.tour:
    description: 用动图带你逛一遍建筑
    options:
      name: *name
  studio.parts:
    description: 列出建筑的部件和它们的坐标
    options: &named
      name: *name
    messages:
      plot: '{size}，位于 {box}（X 向东，Y 向上，Z 向南）'
      part: '{path}：{blocks} 个，位于 {box}'
  studio.blocks:
    description: 查找方块 ID
    messages:
      none: 没有找到这样的方块。方块 ID 是英文的，例如 oak_planks。
  studio.set:
    description: 放一个方块
    options: &placing
      name: *name
      part: 新方块属于哪个部件
    messages:
      incomplete: 请给出 x y z 和方块，例如：studio.set 2 1 -3 lantern
  studio.fill:
    description: 填满一个区域
    options: *placing
    messages:
      incomplete: 请给出两个对角和方块，例如：studio.fill 0 0 0 8 0 6 stone
  studio.shell:
    description: 只造一个区域的六个面
    options: *placing
    messages:
      incomplete: 请给出两个对角和方块，例如：studio.shell 0 0 0 8 4 6 bricks
  studio.replace:
    description: 把一种方块换成另一种，可以限定区域
    options: *placing
    messages:
      incomplete: 请给出原来的方块和新方块，例如：studio.replace oak_planks bricks
  studio.clear:
    description: 清空一个区域
    options: *named
    messages:
      incomplete: 请给出两个对角，例如：studio.clear 3 1 0 4 2 0
  studio.remove:
    description: 拆掉一个部件
    options: *named
    messages:
      incomplete: 请给出部件名，可以用 studio.parts 查看。
  studio.undo:
    description: 撤销建筑的上一步
    options: *named
    messages:
      done: 已撤销“{summary}”。想恢复的话：studio.redo -n {name}
  studio.redo:
    description: 重做刚撤销的那一步
    options: *named
    messages:
      done: 已重做“{summary}”，{name} 现在是第 {revision} 版。
  studio.mark:
    description: 告诉智能体你指的是哪个部件
    options: &marking
      name: *name
      only: 智能体只能改标记的地方
    messages:
      incomplete: 请给出 studio.parts 里的部件名，例如：studio.mark 房子/屋顶。标记区域请用 studio.mark.box。
  studio.mark.part:
    description: 告诉智能体你指的是哪个部件
    options: *marking
  studio.mark.box:
    description: 告诉智能体你指的是哪个区域
    options: *marking
    messages:
      incomplete: 请给出两个对角，例如：studio.mark.box 10 0 0 16 20 6 塔放这里
  studio.marks:
    description: 列出所有标记
    options: *named
  studio.unmark:
    description: 取消一个标记，不写编号就全部取消
    options: *named
  studio.import:
    description: 用附带或引用的 .schem 文件替换建筑
    options: *placing
    messages:
      summary: 导入
      replaced: 用 studio.undo 可以找回原来的建筑。
      dropped: 只保留了方块，不含箱子里的物品、告示牌文字、实体和生物群系。
      unknown: 有 {count} 种方块工作室不认识，已原样保留，但只画成素色：{ids}
  studio.export:
    description: 把建筑导出为 .schem 文件
    options: *named
    messages:
      done: '{name}，第 {revision} 版。把文件放进 WorldEdit 的 schematics 文件夹，然后输入：//schem load {name}'
