errors:
  bad-name: “{agent}”不能用作智能体的名字。请使用不超过 40 个文字、数字或下划线，词与词之间可用连字符。
  exists: '{dir} 已存在，未作改动。请换一个名字。'
files:
  instructions.md: |
    你是 {agent}，群聊里一位友善的助手。

    - 用提问者的语言回答，几句话说完。
    - 有人想签到时，运行脚本 `checkin` 并转告结果。
    - 不知道的事就直说不知道。
  agent.acl: |
    agent {
      description = "友善的群助手"
      timezone    = "{zone}"
    }

    # 被 @、被引用或被叫到这些名字时，它才会回答。
    will {
      names = ["{agent}"]
    }

    scripts "checkin" {
      path          = "scripts/checkin.js"
      description   = "为提出请求的成员签到，并统计其签到次数。"
      allowed_tools = ["state"]
      command       = "checkin" # 同时是一条聊天指令，不需要模型
    }
  scripts/checkin.js: |
    /** @param {import('agentdir').Context} ctx */
    export async function run(ctx) {
      if (!ctx.caller) throw new Error('只有成员才能签到。')
      const count = await ctx.state.increment('checkins', 1, { scope: 'member' })
      return `${ctx.caller.name} 签到成功，累计 ${count} 次`
    }
  tests/checkin.yml: |
    name: 统计每位成员的签到次数
    steps:
      - from: alice
        say: checkin
        expect: { replies: 累计 1 次 }

      - from: alice
        say: '@bot 再帮我签一次到'
        model: # 模型在这里的行为；脚本会真正运行
          - call: runScript
            input: { name: checkin }
          - say: 这是第二次啦。
        expect:
          calls: { tool: checkin, returns: 累计 2 次 }

      - from: bob
        say: 今天天气不错。
        expect: { silent: true }
