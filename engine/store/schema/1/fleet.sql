CREATE TABLE members (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    backend TEXT NOT NULL,
    origin TEXT NOT NULL,
    project TEXT NOT NULL,
    cwd TEXT NOT NULL,
    home TEXT NOT NULL,
    home_since REAL NOT NULL,
    created_at REAL NOT NULL,
    named INTEGER NOT NULL,
    permissions TEXT,
    account TEXT,
    env TEXT NOT NULL,

    run_id TEXT,
    role TEXT,
    task_id TEXT,
    parent_id TEXT,
    capabilities TEXT NOT NULL,
    token_hash TEXT,
    adopted INTEGER NOT NULL,

    launch INTEGER NOT NULL,
    socket TEXT NOT NULL,
    server TEXT,
    pane_id TEXT,
    pane_pid INTEGER,
    pid INTEGER,
    started INTEGER,
    stopped INTEGER NOT NULL,
    exit_code INTEGER,

    looked_at REAL NOT NULL,
    state TEXT NOT NULL,
    state_since REAL NOT NULL,
    reason TEXT,
    editor TEXT NOT NULL,
    blocker TEXT,
    dialog TEXT,
    limited_until REAL,
    session_id TEXT,
    session_sure INTEGER NOT NULL,
    watched INTEGER NOT NULL,
    unseen INTEGER NOT NULL,
    branch TEXT,
    usage TEXT,
    progress_at REAL,
    load TEXT
);
CREATE INDEX members_by_state ON members (state);
CREATE INDEX members_by_run ON members (run_id);
CREATE INDEX members_by_token ON members (token_hash) WHERE token_hash IS NOT NULL;
CREATE INDEX members_adopted ON members (pid) WHERE adopted;

CREATE TABLE items (
    id TEXT PRIMARY KEY,
    member_id TEXT NOT NULL,
    kind TEXT NOT NULL,
    body TEXT NOT NULL,
    created_at REAL NOT NULL,
    expires_at REAL,
    key TEXT,
    operation_id TEXT,
    sender_id TEXT,
    stage TEXT NOT NULL,
    delivery_state TEXT NOT NULL,
    held_because TEXT,
    outcome TEXT,
    typed_at REAL,
    mark TEXT,
    conversation TEXT,
    session_id TEXT,
    turn_id TEXT,
    finished_at REAL
);
CREATE INDEX items_open ON items (member_id) WHERE stage != 'done';
CREATE INDEX items_by_operation ON items (operation_id);
CREATE INDEX items_by_turn ON items (turn_id) WHERE turn_id IS NOT NULL;
