name: ROC report
description: AUCs with intervals, curves, cut-offs and comparisons, to edit for your own data.
create_dir: false
