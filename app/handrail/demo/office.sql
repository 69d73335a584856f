PRAGMA journal_mode = WAL;
BEGIN IMMEDIATE;

CREATE TABLE IF NOT EXISTS technician (name TEXT PRIMARY KEY, category TEXT NOT NULL);

-- Weekday 1 is Monday.
CREATE TABLE IF NOT EXISTS working_hours (
    technician TEXT NOT NULL REFERENCES technician, weekday INTEGER NOT NULL, starts TEXT NOT NULL, ends TEXT NOT NULL,
    PRIMARY KEY (technician, weekday)
);

CREATE TABLE IF NOT EXISTS customer (
    id TEXT PRIMARY KEY, tenant TEXT NOT NULL, owner TEXT NOT NULL, request_key TEXT NOT NULL,
    name TEXT NOT NULL, phone TEXT NOT NULL, address TEXT NOT NULL, city TEXT NOT NULL,
    UNIQUE (tenant, owner, request_key)
);

CREATE TABLE IF NOT EXISTS booking (
    id TEXT PRIMARY KEY, code TEXT NOT NULL UNIQUE, tenant TEXT NOT NULL, owner TEXT NOT NULL, request_key TEXT NOT NULL,
    customer_id TEXT NOT NULL REFERENCES customer, contact TEXT NOT NULL, address TEXT NOT NULL, city TEXT NOT NULL,
    category TEXT NOT NULL, description TEXT NOT NULL,
    date TEXT NOT NULL, time TEXT NOT NULL, technician TEXT NOT NULL REFERENCES technician, status TEXT NOT NULL,
    UNIQUE (tenant, owner, request_key)
);
CREATE UNIQUE INDEX IF NOT EXISTS one_customer_a_slot ON booking (tenant, date, time, technician) WHERE status = 'booked';

-- Kept so that a move which is sent again cannot reverse a later one.
CREATE TABLE IF NOT EXISTS move (
    tenant TEXT NOT NULL, owner TEXT NOT NULL, request_key TEXT NOT NULL, booking_id TEXT NOT NULL REFERENCES booking,
    PRIMARY KEY (tenant, owner, request_key)
);

CREATE TABLE IF NOT EXISTS complaint (
    number INTEGER PRIMARY KEY, tenant TEXT NOT NULL, owner TEXT NOT NULL, request_key TEXT NOT NULL,
    customer_id TEXT NOT NULL REFERENCES customer, booking_id TEXT REFERENCES booking,
    subject TEXT NOT NULL, details TEXT NOT NULL,
    UNIQUE (tenant, owner, request_key)
);

INSERT OR IGNORE INTO technician VALUES
    ('Ana', 'Plumbing'), ('Tomas', 'Plumbing'), ('Raj', 'Electrical'), ('Mei', 'Electrical'),
    ('Lee', 'HVAC'), ('Noor', 'HVAC'), ('Kofi', 'Landscaping'), ('Ines', 'Landscaping');

-- Each trade has an early shift from Monday to Friday, and a late one from Tuesday to Saturday.
WITH weekday (number) AS (VALUES (1), (2), (3), (4), (5))
INSERT OR IGNORE INTO working_hours
SELECT name, number, '09:00', '15:00' FROM technician, weekday WHERE name IN ('Ana', 'Raj', 'Lee', 'Kofi')
UNION ALL
SELECT name, number + 1, '11:00', '17:00' FROM technician, weekday WHERE name IN ('Tomas', 'Mei', 'Noor', 'Ines');

COMMIT;
