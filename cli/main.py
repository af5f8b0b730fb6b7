def main() -> None:
    raise SystemExit("The command line is not written yet.")
