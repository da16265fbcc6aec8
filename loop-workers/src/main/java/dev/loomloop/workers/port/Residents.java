package dev.loomloop.workers.port;

import dev.loomloop.api.spi.Engine;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;

/** The endpoints that have had one loop as their home, which are told when it ends. Safe from any thread. */
final class Residents {
    private static final Map<Engine, Residents> BY_LOOP = new ConcurrentHashMap<>();

    /** Weak, so that a loop which lives long keeps no channel that has been dropped. Guarded by the monitor. */
    private final Set<Endpoint> endpoints = Collections.newSetFromMap(new WeakHashMap<>());

    private boolean evicted;

    static void add(Engine home, Endpoint endpoint) {
        Residents residents = BY_LOOP.get(home);
        if (residents == null) {
            residents = open(home);
        }
        if (!residents.admit(endpoint)) {
            endpoint.evictFrom(home);
        }
    }

    private static Residents open(Engine home) {
        Residents fresh = new Residents();
        Residents known = BY_LOOP.putIfAbsent(home, fresh);
        if (known != null) {
            return known;
        }
        home.onEnd(_ -> {
            BY_LOOP.remove(home);
            fresh.evictAll().forEach(endpoint -> endpoint.evictFrom(home));
        });
        return fresh;
    }

    /** Returns false if the loop has ended, as it may have when a pool's worker sends it a port. */
    private synchronized boolean admit(Endpoint endpoint) {
        if (!evicted) {
            endpoints.add(endpoint);
        }
        return !evicted;
    }

    private synchronized List<Endpoint> evictAll() {
        evicted = true;
        return new ArrayList<>(endpoints);
    }
}
