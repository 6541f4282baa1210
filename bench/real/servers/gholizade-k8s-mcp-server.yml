# reza-gholizade/k8s-mcp-server
commit: 'be87a6dd72bb6ec1d4886b8548843b99a4638b12'
description:
  - { files: &f ['tools/*.go'], pattern: 'mcp\.WithDescription\(' }
parameter:
  - { files: *f, pattern: 'mcp\.Description\(' }
registration:
  - { files: [main.go], pattern: 's\.AddTool(?=\(tools\.(?<tool>\w+?)Tools?\(\))\(' }
removes:
  GetResources: [getResource]
  DescribeResources: [describeResource]
  CreateOrUpdateResourceJSON: [createResource]
  CreateOrUpdateResourceYAML: [createResourceYAML]
