//! The modules that `build.rs` generates. A host that no longer matches its shader fails to build.

pub mod fit {
    include!(concat!(env!("OUT_DIR"), "/fit.rs"));
}

pub mod galaxy {
    include!(concat!(env!("OUT_DIR"), "/galaxy.rs"));
}

pub mod lit {
    include!(concat!(env!("OUT_DIR"), "/lit.rs"));
}
