destination: site
lang: en-GB

template:
  bootstrap: 5
  math-rendering: mathml

reference:
  - title: How is my call read?
    contents: [exactroc-conventions, exactroc-large-data, exactroc-package]
  - title: Is this score good, and is it better?
    contents: [score_summary, score_compare]
  - title: How well does a score rank?
    contents: [auc_exact, auc_exact_vec, roc_points, auc_partial, pr_points, pr_area, roc_gains]
  - title: Which threshold, and how good is it?
    contents: [roc_cutoff, roc_metrics, roc_at, roc_hull]
  - title: How sure is that, and which score is better?
    contents: [exactroc-inference, auc_interval, auc_test, roc_band, pr_band, auc_compare,
               roc_compare, auc_power]
  - title: What if the outcome is a time or an order?
    contents: [event_by, c_index, c_compare]
  - title: Are the probabilities right, and do they help?
    contents: [exactroc-risks, calibration_points, predict.exactroc_calibration_points,
               calibration_summary, net_benefit]
  - title: What about many classes, folds or features?
    contents: [auc_multiclass, roc_multiclass, auc_within, roc_average, roc_auc_exact, auc_screen]
  - title: Why does the curve look so?
    contents: [auc_pairs, auc_influence, roc_smooth, roc_theory]
  - title: How do I draw it?
    contents: [exactroc-plots, 'starts_with("autoplot")', stat_roc_points]
  - title: How do I report it?
    contents: [roc_summary, tidy.exactroc_result, score_table, roc_report]

articles:
  - title: Using exactroc
    navbar: ~
    contents: [exactroc, switching, diagnostic-study, repeated-studies, censored, large-data]
  - title: Understanding ROC curves
    navbar: ~
    contents: [auc-as-probability, reading-a-roc-curve]
  - title: Evidence
    navbar: ~
    contents: [coverage, performance]
