CREATE TABLE IF NOT EXISTS patient (id TEXT PRIMARY KEY, phone TEXT NOT NULL, pharmacy TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS medicine (patient TEXT NOT NULL, name TEXT NOT NULL, PRIMARY KEY (patient, name));

-- A code that has been used has a grant, which the other tools ask for.
CREATE TABLE IF NOT EXISTS code (
    id INTEGER PRIMARY KEY, patient TEXT NOT NULL, digits TEXT NOT NULL, sent REAL NOT NULL,
    tries INTEGER NOT NULL DEFAULT 0, grant_id TEXT
);

CREATE TABLE IF NOT EXISTS request (
    id INTEGER PRIMARY KEY, request_key TEXT NOT NULL UNIQUE, patient TEXT NOT NULL, medicine TEXT NOT NULL,
    may_share INTEGER NOT NULL
);

INSERT OR IGNORE INTO patient VALUES ('ada', '+447700900123', 'Mill Road Pharmacy');
INSERT OR IGNORE INTO medicine VALUES ('ada', 'Levothyroxine tablets'), ('ada', 'Salbutamol inhaler');
