# Prometheus rules, for a scrape job named "offertory". The thresholds are starting points.
groups:
  - name: offertory
    rules:
      - alert: OffertoryDown
        expr: up{job="offertory"} == 0 or offertory_database_up == 0
        for: 2m
      - alert: LedgerBroken
        expr: max(offertory_ledger_check_broken_rules) > 0
      - alert: LedgerNotChecked
        expr: time() - max(offertory_ledger_check_timestamp_seconds) > 30 * 3600 or absent(offertory_ledger_check_timestamp_seconds)
        for: 1h
      - alert: RequestsFailing
        expr: sum(rate(offertory_http_requests_total{status=~"5.."}[5m])) / sum(rate(offertory_http_requests_total[5m])) > 0.02
        for: 5m
      - alert: GatewayInTrouble
        expr: sum(rate(offertory_gateway_calls_total{outcome=~"unknown|unreachable"}[5m])) / sum(rate(offertory_gateway_calls_total[5m])) > 0.2
        for: 5m
      - alert: WorkIsLate
        expr: max by (work) (offertory_queue_lag_seconds) > 900
        for: 15m
      - alert: SweeperStuck
        expr: offertory_sweeper_lag_seconds > 1800
