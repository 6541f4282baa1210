# For workflows/toolshift.yml. Under the usual name, it would also apply to every command run in this checkout.
tools: [examples/support-desk/base/tools.json]
cases: [examples/support-desk/base/support.routing]
router: lexical
