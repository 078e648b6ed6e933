"""The computer players. A player is one method, `decide`, so that users can write their own."""
