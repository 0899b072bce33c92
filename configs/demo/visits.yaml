# The requests that the demo's access logs have on each day, by host. The addresses
# are reserved for documentation, and the demo takes 192.0.2.0/24 to be the published ones.

blog.harbourbooks.example:
  - {agent: Googlebot/2.1, from: 192.0.2.10, path: /robots.txt, times: 2}
  - {agent: Googlebot/2.1, from: 192.0.2.10, path: /reviews/, times: 180}
  - {agent: bingbot/2.0, from: 192.0.2.20, path: /robots.txt, times: 1}
  - {agent: bingbot/2.0, from: 192.0.2.20, path: /reviews/, times: 60}
  - {agent: GPTBot/1.3, from: 192.0.2.30, path: /robots.txt, times: 3}
  - {agent: OAI-SearchBot/1.3, from: 192.0.2.31, path: /reviews/, times: 12}
  - {agent: Bytespider, from: 203.0.113.7, path: /reviews/atlas, times: 30}
  - {agent: Bytespider, from: 203.0.113.7, path: "/authors/?page=2", times: 9}

www.northtrail.example:
  - {agent: Googlebot/2.1, from: 192.0.2.10, path: /robots.txt, times: 2}
  - {agent: Googlebot/2.1, from: 192.0.2.10, path: /trails/, times: 240}
  - {agent: bingbot/2.0, from: 192.0.2.20, path: /trails/, times: 45, status: 403}
  - {agent: ClaudeBot/1.0, from: 192.0.2.40, path: /robots.txt, times: 1}
  - {agent: ClaudeBot/1.0, from: 192.0.2.40, path: /trails/, times: 25}
