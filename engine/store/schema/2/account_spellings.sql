CREATE TABLE account_spellings (
    backend TEXT NOT NULL,
    home TEXT NOT NULL,
    spelling TEXT NOT NULL,
    PRIMARY KEY (backend, home)
);
