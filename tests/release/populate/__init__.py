"""Steps that add a feature's rows to the store's fixture, one file for each feature.

A file defines either function, or both. `worker` is the spawn receipt of a stand-in whose task is in progress.

    def while_running(lab, worker): ...     calls verbs, while the run and its members are alive
    def after_stop(ctx, lab, worker): ...   writes rows that only a real agent, another machine or a fault would leave

`test_store_format.py` expects the fixture's members, tasks and operator's mail as `make_store.py` leaves them.
"""
