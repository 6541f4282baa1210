# SmartBear/smartbear-mcp
commit: 'd0e2df72ae18ec38b4e2cb912ccb3501b841f444'
description:
  - { files: ['src/{bugsnag,zephyr,reflect}/tool/**/*.ts', src/pactflow/client/tools.ts, '!**/*.test.ts'], pattern: '^    summary:' }
  - { files: [src/collaborator/client.ts], pattern: '^        summary:' }
parameter:
  - { files: ['src/{bugsnag,reflect}/tool/**/*.ts', '!**/*.test.ts', '!**/definition.ts'], pattern: '\.describe\(' }
  - { files: [src/collaborator/client.ts], pattern: '^ {10,}(?:\w+: z\.\w+\(\))?\.describe\(' }
registration:
  - { files: [src/bugsnag/client.ts], prefix: bugsnag_, pattern: '(?<=^      )new (?<tool>\w+)\(this(?:, getInput)?\),' }
  - { files: [src/zephyr/client.ts], prefix: zephyr_, pattern: '(?<=^      )new (?<tool>\w+)\(this\),' }
  - { files: [src/reflect/client.ts], prefix: reflect_, pattern: '(?<=^      )new (?<tool>\w+)\(this\),' }
  - { files: [src/collaborator/client.ts], prefix: collaborator_, pattern: '(?<=^    )register(?=\(\s*\{\s*title: "(?<tool>[^"]+)")\(' }
  - { files: [src/common/register-clients.ts], pattern: '^clientRegistry\.register\(new (?<tool>ReflectClient)\(\)\);' }
removes:
  ListErrorEvents: [bugsnag_get_events_on_an_error]
  CreateTestSteps: [zephyr_create_test_case_steps]
  GetIssueLinkTestCycles: [zephyr_get_test_cycles_linked_to_a_jira_issue]
  GetIssueLinkTestExecutions: [zephyr_get_test_executions_linked_to_a_jira_issue]
  ReflectClient: [reflect_list_suites, reflect_list_suite_executions, reflect_get_suite_execution_status, reflect_execute_suite, reflect_cancel_suite_execution, reflect_list_tests, reflect_get_test_detail, reflect_run_test, reflect_get_test_status, reflect_create_test, reflect_create_segment, reflect_list_segments, reflect_connect_to_session, reflect_add_prompt_step, reflect_get_screenshot, reflect_delete_previous_step, reflect_add_segment]
