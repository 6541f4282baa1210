# kagent-dev/tools
commit: '33fa63397029481904dd11a609371e57e2c6a8c4'
description:
  - { files: ["pkg/{argo,cilium,helm,istio,k8s,kubescape,prometheus,utils}/*.go", "!**/*_test.go"], pattern: '^\t+mcp\.WithDescription\((?<!"cilium_get_endpoint_details",(?:\n\t\t.*)+)' }
parameter:
  - { files: ["pkg/{argo,cilium,helm,istio,k8s,kubescape,prometheus,utils}/*.go", "!**/*_test.go"], pattern: '^\t+(?:mcp\.With\w+\("\w+", (?:mcp\.Required\(\), )?)?mcp\.Description\((?<!"cilium_get_endpoint_details",(?:\n\t\t.*)+)' }
registration:
  - { files: ["pkg/{argo,cilium,helm,istio,k8s,kubescape,prometheus,utils}/*.go", "!**/*_test.go"], pattern: '(?<=^\t+)s\.AddTool(?=\(mcp\.NewTool\("(?!cilium_get_endpoint_details")(?<tool>\w+)")\(' }
  - { files: ["cmd/main.go"], pattern: '"(?<tool>argo|helm|istio|kubescape|prometheus)": +func\(s \*server\.MCPServer\) \{.*\},' }
removes:
  argo: [argo_verify_argo_rollouts_controller_install, argo_verify_kubectl_plugin_install, argo_rollouts_list, argo_check_plugin_logs, argo_promote_rollout, argo_pause_rollout, argo_set_rollout_image, argo_verify_gateway_plugin]
  helm: [helm_list_releases, helm_get_release, helm_repo_update, helm_upgrade, helm_uninstall, helm_repo_add]
  istio: [istio_proxy_status, istio_proxy_config, istio_generate_manifest, istio_analyze_cluster_configuration, istio_version, istio_remote_clusters, istio_list_waypoints, istio_generate_waypoint, istio_waypoint_status, istio_ztunnel_config, istio_install_istio, istio_apply_waypoint, istio_delete_waypoint]
  kubescape: [kubescape_check_health, kubescape_list_vulnerability_manifests, kubescape_list_vulnerabilities, kubescape_get_vulnerability_details, kubescape_list_configuration_scans, kubescape_get_configuration_scan, kubescape_list_application_profiles, kubescape_get_application_profile, kubescape_list_network_neighborhoods, kubescape_get_network_neighborhood]
  prometheus: [prometheus_query_tool, prometheus_query_range_tool, prometheus_label_names_tool, prometheus_targets_tool, prometheus_promql_tool]
