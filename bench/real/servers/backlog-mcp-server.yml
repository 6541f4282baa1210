# nulab/backlog-mcp-server
commit: 'd312ee4e78e5e3a90f086f3e2a9b4c8e2ffaedef'
# A key that is used twice publishes only its first text, so those keys are left out.
description:
  - { files: &f ['src/tools/*.ts', '!**/*.test.ts'], pattern: '^    description: t\(\s*.(?!(?:TOOL_ADD_ISSUE_DESCRIPTION|TOOL_ADD_PULL_REQUEST_DESCRIPTION|TOOL_ADD_PULL_REQUEST_REPO_ID|TOOL_ADD_PULL_REQUEST_REPO_NAME|TOOL_ADD_VERSION_MILESTONE_DESCRIPTION|TOOL_GET_CATEGORIES_PROJECT_ID|TOOL_GET_GIT_REPOSITORIES_PROJECT_ID|TOOL_GET_GIT_REPOSITORIES_PROJECT_KEY|TOOL_GET_ISSUE_ISSUE_KEY|TOOL_GET_PROJECT_PROJECT_ID|TOOL_GET_PROJECT_PROJECT_KEY|TOOL_GET_PULL_REQUEST_COMMENTS_REPO_ID_OR_NAME|TOOL_UPDATE_ISSUE_DESCRIPTION|TOOL_UPDATE_PULL_REQUEST_DESCRIPTION|TOOL_UPDATE_VERSION_MILESTONE_DESCRIPTION)\b)TOOL_\w+.,' }
parameter:
  - { files: *f, pattern: '\.describe\(\s*t\(\s*.(?!(?:TOOL_ADD_ISSUE_DESCRIPTION|TOOL_ADD_PULL_REQUEST_DESCRIPTION|TOOL_ADD_PULL_REQUEST_REPO_ID|TOOL_ADD_PULL_REQUEST_REPO_NAME|TOOL_ADD_VERSION_MILESTONE_DESCRIPTION|TOOL_GET_CATEGORIES_PROJECT_ID|TOOL_GET_GIT_REPOSITORIES_PROJECT_ID|TOOL_GET_GIT_REPOSITORIES_PROJECT_KEY|TOOL_GET_ISSUE_ISSUE_KEY|TOOL_GET_PROJECT_PROJECT_ID|TOOL_GET_PROJECT_PROJECT_KEY|TOOL_GET_PULL_REQUEST_COMMENTS_REPO_ID_OR_NAME|TOOL_UPDATE_ISSUE_DESCRIPTION|TOOL_UPDATE_PULL_REQUEST_DESCRIPTION|TOOL_UPDATE_VERSION_MILESTONE_DESCRIPTION)\b)TOOL_\w+.,' }
registration:
  - { files: [src/tools/tools.ts], pattern: '(?<tool>\w+)Tool\(backlog, helper\),' }
  - { files: [src/tools/tools.ts], pattern: '\{(?=\s+name: .(?<tool>wiki|document|notifications|project|space).,)' }
removes:
  getNotificationsCount: [count_notifications]
  wiki: [get_wiki_pages, get_wikis_count, get_wiki, add_wiki, update_wiki]
  document: [get_documents, get_document_tree, get_document, addDocument]
  notifications: [get_notifications, count_notifications, reset_unread_notification_count, mark_notification_as_read]
  project: [get_project_list, add_project, get_project, get_project_users, update_project, delete_project]
  space: [get_space, get_space_activities, get_users, get_user_stars_count, get_myself, get_user_recent_updates]
