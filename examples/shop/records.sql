CREATE TABLE IF NOT EXISTS parcel (
    number INTEGER PRIMARY KEY AUTOINCREMENT, request_key TEXT NOT NULL UNIQUE, customer TEXT NOT NULL,
    order_number TEXT NOT NULL, posted TEXT NOT NULL, postage_pence INTEGER NOT NULL
);

-- The last three columns are filled when a line is returned.
CREATE TABLE IF NOT EXISTS line (
    id INTEGER PRIMARY KEY, customer TEXT NOT NULL, order_number TEXT NOT NULL, name TEXT NOT NULL,
    pence INTEGER NOT NULL, parcel INTEGER REFERENCES parcel, reason TEXT, refund_pence INTEGER
);

INSERT OR IGNORE INTO line (id, customer, order_number, name, pence) VALUES
    (1, 'ada', 'SO-10482', 'desk lamp', 3499),
    (2, 'ada', 'SO-10482', 'blue mug', 850),
    (3, 'ada', 'SO-10482', 'wool jumper', 6000),
    (4, 'bo', 'SO-10517', 'teapot', 2400);
