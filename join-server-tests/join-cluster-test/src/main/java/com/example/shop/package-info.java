/** A job as a user of the library would write it, with faults built in for the cluster suite. */
package com.example.shop;
