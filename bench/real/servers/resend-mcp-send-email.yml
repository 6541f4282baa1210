# resend/mcp-send-email
commit: '7c9110ef6206c917f2cab24af8ef83ee1a96f39c'
description:
  - { files: &f ['tools/*.ts'], pattern: 'registerTool\(\s*.[\w-]+.,\s*\{\s*title:.*\s+description:' }
parameter:
  - { files: *f, pattern: '\.describe\(' }
registration:
  - { files: *f, pattern: 'server\.registerTool(?=\(\s*.(?<tool>[\w-]+).,)\(' }
  - { files: [index.ts], pattern: '^(?<tool>add(?:ApiKey|Broadcast|ContactProperty|Domain|Segment|Topic|Webhook)Tools)\(' }
removes:
  addApiKeyTools: [create-api-key, list-api-keys, remove-api-key]
  addBroadcastTools: [create-broadcast, send-broadcast, list-broadcasts, get-broadcast, remove-broadcast, update-broadcast]
  addContactPropertyTools: [create-contact-property, list-contact-properties, get-contact-property, update-contact-property, remove-contact-property]
  addDomainTools: [create-domain, list-domains, get-domain, update-domain, remove-domain, verify-domain]
  addSegmentTools: [create-segment, list-segments, get-segment, remove-segment]
  addTopicTools: [create-topic, list-topics, get-topic, update-topic, remove-topic]
  addWebhookTools: [create-webhook, list-webhooks, get-webhook, update-webhook, remove-webhook]
