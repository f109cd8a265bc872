version: 1
lang: en
threshold: 0.8
write_mode: step
vocabulary: [../home/vocabulary.txt]
models:
  available:
    local:
      provider: ollama
      model: example
      url: https://models.example.com/v1
      key_env: EXAMPLE_KEY
      trusted: true
      send_text: true
      timeout: 90s
      max_tokens: 2000
      context: 8000
      parallel: 2
      tools_in_prompt: true
  use: {vision: local}
  sequential: true
agent:
  workspace: .
  allow_read_only: true
  allow: [fill_form]
  deny: [write_file]
  reflect: failures
  max_iterations: 10
  max_tokens: 100000
  max_time: 5m
  mcp_servers:
    wiki: {command: wiki-mcp, args: [--read-only], env: {WIKI_LANG: ko}}
    erp: {url: "https://erp.example.com/mcp", headers: {X-Team: sales}}
guard:
  ocr: tesseract
  tesseract: tesseract
server:
  listen: 127.0.0.1:9000
  hosts: [seogi.example.com]
  origins: ["https://chat.example.com"]
  proxies: [127.0.0.1/32]
  open_guard: true
  max_request_mb: 32
  rate_limit: 50
  log_level: debug
  log_format: json
team:
  database_url: postgres://db.example.com/seogi
  key_file: seogi.key
  workers: 4
  retention_days: 30
  approval_expiry: 48h
  webhook_hosts: [erp.example.com]
  tools: {default: ["wiki_*"]}
