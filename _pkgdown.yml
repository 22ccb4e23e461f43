destination: site
lang: en-GB

template:
  bootstrap: 5
  math-rendering: mathml

reference:
  - title: Conventions
    contents: [exactroc-conventions, exactroc-large-data, exactroc-package]
  - title: Curves and areas
    contents: [roc_points, auc_exact, auc_exact_vec, auc_partial, pr_points, pr_area]
  - title: Thresholds
    contents: [roc_cutoff, roc_metrics, roc_gains, roc_hull]
  - title: Uncertainty
    contents: [auc_interval, auc_compare, roc_band, auc_power]
  - title: Models
    contents: [auc_multiclass, roc_multiclass, auc_within, roc_average, roc_auc_exact]
  - title: Explaining a curve
    contents: [auc_pairs, auc_influence, roc_smooth, roc_theory]
  - title: Plots
    contents: ['starts_with("autoplot")', stat_roc_points]
  - title: Reports
    contents: [roc_summary, tidy.exactroc_result, roc_report]

articles:
  - title: Using exactroc
    navbar: ~
    contents: [exactroc, switching, diagnostic-study, large-data]
  - title: Understanding ROC curves
    navbar: ~
    contents: [auc-as-probability, reading-a-roc-curve]
  - title: Evidence
    navbar: ~
    contents: [coverage, performance]
