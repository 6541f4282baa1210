# GongRzhe/Office-PowerPoint-MCP-Server
commit: '3631ba2ec0c24504476f78bf74d329c9be11caaa'
description:
  - { files: ["ppt_mcp_server.py", "tools/*_tools.py"], pattern: '^ *@app\.tool\([^]*?def \w+\((?:(?!""")[^])*?:\r?\n(?=\s+""")' }
registration:
  - { files: ["ppt_mcp_server.py", "tools/*_tools.py"], pattern: '@app\.tool(?=[^]*?^\s*(?:async )?def (?<tool>\w+))\(' }
  - { files: ["ppt_mcp_server.py"], pattern: '^(?<tool>register_\w+_tools)\(' }
removes:
  register_presentation_tools: [create_presentation, create_presentation_from_template, open_presentation, save_presentation, get_presentation_info, get_template_file_info, set_core_properties]
  register_content_tools: [add_slide, get_slide_info, extract_slide_text, extract_presentation_text, populate_placeholder, add_bullet_points, manage_text, manage_image]
  register_structural_tools: [add_table, format_table_cell, add_shape, add_chart]
  register_professional_tools: [apply_professional_design, apply_picture_effects, manage_fonts]
  register_template_tools: [list_slide_templates, apply_slide_template, create_slide_from_template, create_presentation_from_templates, get_template_info, auto_generate_presentation, optimize_slide_text]
  register_hyperlink_tools: [manage_hyperlinks]
  register_chart_tools: [update_chart_data]
  register_connector_tools: [add_connector]
  register_master_tools: [manage_slide_masters]
  register_transition_tools: [manage_slide_transitions]
