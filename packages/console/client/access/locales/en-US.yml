tab: Access
kinds:
  program:
    title: Run a program on this machine, as the MCP server {name}
    text: It runs outside the sandbox, with all the rights of the bot. It can run any code, and read or change your files and keys.
  mcp:
    title: Use the MCP server {name}
    text: The agent can call its tools, and send it anything from your chats.
  http:
    title: Send requests to {name}
    text: The agent can send this host anything that it knows, your chats included.
  web:
    title: Open public links
    text: The agent can read the pages and documents at links that members, its tools or its author give it, but not at links that it makes up. Those sites see this machine's IP address.
  command:
    title: Run the Koishi command {name}
    text: The agent can run it in the name of whoever is talking to it, with their rights.
  bridge:
    title: Call the bridge {name}
    text: The agent can do whatever the plugin behind this bridge offers.
requests:
  title: What it asks for
  hint: Whatever reaches outside the sandbox is off until you approve it. An approval is for exactly what is shown, so an edited request needs a new one.
  none: It asks for nothing outside its sandbox.
  headers: With these headers
  environment: With this environment
  approved: Approved
  pending: Not approved
  approve: Approve
  withdraw: Withdraw
  withdraw-all: Withdraw all
  sure: Let {agent} run this program?
  allow-program: Let it run
  changed: The request was edited meanwhile. You approved the version that you saw, and the new one stays off.
  dormant: Approvals of earlier versions ({n}) apply again if the same request comes back. "Withdraw all" removes them too.
  trusted-title: This agent is trusted
  trusted: It is listed under "trusted" in the settings of agentdir, so all that it asks for is approved, also after any edit. Take it off that list to decide on each request.
variables:
  title: Values for env()
  hint: A value typed here is kept in the bot's database for this agent alone, and wins over the environment variable of the same name. It is never shown again, and is not exported. Only approved requests get it.
  stored: Set here
  process: From the environment
  unset: Not set
  unused: No longer used
  label: Value of {name}
  type: Type the value
  retype: Type another value
  save: Save
  saved: '{name} is saved.'
  clear: Remove
  earlier: A value is kept from an earlier install under this name. This one does not get it unless you say so.
  inherit: Use that value
