//! Who will win, how long it will take, and what to do now.
